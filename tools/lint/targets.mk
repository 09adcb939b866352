# SPDX-License-Identifier: GPL-2.0

.PHONY: lint

lint: ## Run sparse, W=1, checkpatch and shellcheck; FILES= picks files
	@tools/lint/run $(FILES)
