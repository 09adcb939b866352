# SPDX-License-Identifier: GPL-2.0

.PHONY: bench bench-docs

bench: ## Measure costs beside the peers, in the lab; BENCH= picks parts
	@selftests/bench/run $(BENCH)

bench-docs: ## Measure everything, and refresh Documentation/performance.md
	@selftests/bench/run -p
