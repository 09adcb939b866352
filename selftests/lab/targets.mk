# SPDX-License-Identifier: GPL-2.0

.PHONY: demo test test-all

demo: ## Count a drive's traffic on an emulated Xeon
	@selftests/lab/build-module 6.12 >/dev/null
	@selftests/lab/run --no-build selftests/lab/demo

test: ## Run the tests in the lab; TESTS= picks suites
	@selftests/run-tests $(TESTS)

test-all: ## The same on every machine and kernel, with the stress runs
	@selftests/run-tests --all $(TESTS)
