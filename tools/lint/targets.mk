# SPDX-License-Identifier: GPL-2.0

.PHONY: lint

lint: ## Run sparse, W=1, checkpatch, shellcheck and the layer check; FILES= picks files
	@tools/lint/run $(FILES)
