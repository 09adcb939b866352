#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "check" finds out how long the lab makes a register access take.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

in_lab || tap_skip_all "needs the lab"

# times_accesses NS: the module's loop adds some 20 instructions, of a nanosecond each.
times_accesses()
{
	local report

	labctl delay "$1"
	defer labctl delay 0
	report=$(iio-custom check)
	expect_between "$(awk '$1 == "read" { print $2 }' <<<"$report")" "$1" $(($1 + 50))
	expect_match "$report" 'call +[1-9][0-9]+ ns more'
}

tap_test "times fast registers" times_accesses 200
tap_test "times slow registers" times_accesses 3000
tap_done
