# SPDX-License-Identifier: GPL-2.0

.PHONY: demo test test-debug test-all

demo: ## Count a drive's traffic on an emulated Xeon
	@selftests/lab/build-module 6.12 >/dev/null
	@selftests/lab/run --no-build selftests/lab/demo

test: ## Run the tests in the lab; TESTS= picks suites
	@selftests/run-tests $(TESTS)

test-debug: ## Run the core's tests under lockdep and KASAN
	@selftests/run-tests --tiers debug $(TESTS)

test-all: ## Both, with every machine and kernel and the stress runs
	@selftests/run-tests --all $(TESTS)
