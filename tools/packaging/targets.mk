# SPDX-License-Identifier: GPL-2.0

DIST ?= dist

release := iio-custom-$(VERSION)
tarball := $(DIST)/$(release).tar.gz
dkms_source = $(DESTDIR)/usr/src/$(release)
module_files := Kbuild VERSION dkms.conf module uapi tools/import
project_files := Kbuild Makefile VERSION COPYING dkms.conf Documentation module selftests tools \
	uapi $(wildcard *.md) .ci .clang-format .gitignore .shellcheckrc
archive := tar --create --exclude-from=.gitignore --sort=name --owner=0 --group=0 \
	--numeric-owner --mode=u=rwX,go=rX

.PHONY: install-source dkms-install dkms-uninstall dist deb rpm

install-source:
	rm -rf "$(dkms_source)"
	mkdir -p "$(dkms_source)"
	$(archive) $(module_files) | tar --extract --preserve-permissions -C "$(dkms_source)"

dkms-install: dkms-uninstall ## Install through DKMS; KVER= picks the kernel
	$(MAKE) install-source
	dkms install iio-custom/$(VERSION) $(KVER:%=-k %)

dkms-uninstall: ## Undo dkms-install
	registered=$$(dkms status iio-custom/$(VERSION)) && \
		{ test -z "$$registered" || dkms remove iio-custom/$(VERSION) --all; }
	rm -rf "$(dkms_source)"

dist: ## Make a source tarball in dist/
	mkdir -p "$(DIST)"
	$(archive) --gzip --file "$(tarball)" --transform 's,^,$(release)/,S' $(project_files)

deb rpm: dist
deb: ## Make Debian packages in dist/
	tools/packaging/make-deb "$(tarball)"

rpm: ## Make RPM packages in dist/; RPMFLAGS= goes to rpmbuild
	tools/packaging/make-rpm "$(tarball)" $(RPMFLAGS)
