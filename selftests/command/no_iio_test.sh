#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A CPU without IIO

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

in_lab || tap_skip_all "needs the lab"

counting_is_refused()
{
	local command

	for command in list stat top export "check nvme0n1"; do
		# shellcheck disable=SC2086
		refused 1 "no IIO counters here: use a Xeon" iio-custom $command
	done
}

core_events_are_found()
{
	expect_match "$(iio-custom events dtlb_load_misses.stlb_hit)" "cpu_atom/.*cpu_core/"
}

tap_test "counting is refused" counting_is_refused
tap_test "core events are found" core_events_are_found
tap_done
