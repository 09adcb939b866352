#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Loading on a CPU without IIO, on an unknown CPU, and in a virtual machine.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

uncore_accesses()
{
	echo "$(labctl tally uncore-reads) $(labctl tally uncore-writes)"
}

stays_out_and_says_why()
{
	local reason='CPU family 6 model 0x[0-9a-f]+' accesses

	! grep -qw hypervisor /proc/cpuinfo || reason=hypervisor
	module_restore_later
	module_unload
	accesses=$(uncore_accesses)
	labctl record
	log_mark

	module_load
	[[ ! -e $PMUS/iio_custom ]] || fail "there is a PMU"
	module_unload

	expect_eq "$(uncore_accesses)" "$accesses" "MSR accesses"
	# The kernel pauses its core PMU, through this MSR, whenever a perf event comes or goes.
	expect_eq "$(labctl writes | awk '$2 != "0x38f"')" "" "MSR writes"
	expect_eq "$(log_since | grep -vc taint)" 1 "log lines"
	expect_match "$(log_since)" "no IIO PMU: .*$reason"
}

tap_test "no PMU, no MSR access, one log line" stays_out_and_says_why
tap_done
