#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The oldest kernel and the other compiler build it cleanly, and it counts.

# shellcheck source=selftests/packaging/common.sh
. "${0%/*}/common.sh"

# builds_and_counts KERNEL MAKE_ARG...
builds_and_counts()
{
	local module

	module=$(selftests/lab/build-module "$@" KCFLAGS=-Werror)
	counts_in_lab "$1" "$module"
}

with_clang()
{
	local module

	selftests/lab/setup selftests/packaging/all.packages
	# Debian's kernel is configured for gcc; these are the settings that say so.
	module=$(selftests/lab/build-module 6.1 CC=clang-16 HOSTCC=clang-16 \
		KCFLAGS="-Werror -Wno-unknown-warning-option" \
		CONFIG_CC_IS_GCC= CONFIG_CC_IS_CLANG=y CONFIG_FTRACE_MCOUNT_USE_CC= \
		CONFIG_AS_IS_GNU= CONFIG_CC_IMPLICIT_FALLTHROUGH=-Wimplicit-fallthrough)
	expect_match "$(readelf -p .comment "$module")" clang
	counts_in_lab 6.1 "$module"
}

tap_test "Linux 5.10" builds_and_counts 5.10
tap_test "clang" with_clang
tap_done
