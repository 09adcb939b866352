# SPDX-License-Identifier: GPL-2.0

.PHONY: tables
tables: ## Regenerate module/events/ from the Linux source tree LINUX=
	$(if $(LINUX),,$(error give a Linux source tree: make tables LINUX=DIR))
	$(MAKE) -C tools/import O=.
	tools/import/iio-custom-import --tables module/events --linux "$$LINUX"
