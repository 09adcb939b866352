# SPDX-License-Identifier: GPL-2.0

KDIR ?= /lib/modules/$(shell uname -r)/build
VERSION := $(file < VERSION)

.PHONY: all install clean help

all: ## Build iio_custom.ko; KDIR= picks the kernel, EVENTS= adds event files
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules

install: ## Install the module that "make" built
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules_install
# Kbuild skips this where the headers come without System.map, as Debian's do.
	$(if $(INSTALL_MOD_PATH),,depmod $$(cut -d '"' -f 2 $(KDIR)/include/generated/utsrelease.h))

clean: ## Remove what the module's build left
	$(MAKE) -C $(KDIR) M=$(CURDIR) clean

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

include $(wildcard tools/*/targets.mk selftests/*/targets.mk)
