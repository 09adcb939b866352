# SPDX-License-Identifier: GPL-2.0

.PHONY: bench

bench: ## Measure costs beside the peers, in the lab; BENCH= picks parts
	@selftests/bench/run $(BENCH)
