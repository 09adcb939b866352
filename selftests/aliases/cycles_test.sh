#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Loading and unloading again and again leaks nothing. On the debug kernel, the
# lab's own kmemleak scan judges a few cycles instead.

# shellcheck source=selftests/aliases/common.sh
. "${0%/*}/common.sh"

readonly CYCLES=100
# One page or some 40 sysfs files a cycle would exceed it.
readonly NOISE_KIB=384

cycle()
{
	local i

	for ((i = 0; i < $1; i++)); do
		module_load
		wc -c "$LEFT_OUT" >/dev/null
		module_unload
	done
}

leaks_nothing()
{
	local before growth

	module_restore_later
	module_unload
	cycle 3
	[[ $LAB_KERNEL != debug ]] || return 0
	before=$(kernel_kib)
	cycle "$CYCLES"
	growth=$(($(kernel_kib) - before))
	note "$CYCLES cycles: $growth KiB"
	((growth < NOISE_KIB))
}

tap_test "load cycles leak nothing" leaks_nothing
tap_done
