#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Nothing but a complete, passing TAP stream may count as a pass.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

# tallies "PASSED FAILED SKIPPED" LOG [LAB_STATUS]: of program p; ";" ends a line
tallies()
{
	expect_eq "$(tr ';' '\n' <<<"$2" |
		awk -f "${0%/*}/tally.awk" -v programs=p -v status="${3:-0}" | tail -n 1)" "$1"
}

ran()
{
	echo "=== begin p;$1;=== end ${2:-0} 1"
}

tap_test "passes" tallies "2 0 0" "$(ran '1..2;ok 1 a;# not ok;ok 2 b')"
tap_test "the plan may come last" tallies "1 0 0" "$(ran 'ok 1 a;1..1')"
tap_test "a failure counts once" tallies "1 1 0" "$(ran '1..2;ok 1;not ok 2' 1)"
tap_test "a failure needs no exit status" tallies "0 1 0" "$(ran '1..1;not ok 1')"
tap_test "a skip is no pass" tallies "1 0 1" "$(ran '1..2;ok 1;ok 2 b # SKIP why')"
tap_test "a skipped program" tallies "0 0 1" "$(ran '1..0 # SKIP why' 4)"
tap_test "no plan" tallies "1 1 0" "$(ran 'ok 1')"
tap_test "no output" tallies "0 1 0" "$(ran '')"
tap_test "no tests" tallies "0 1 0" "$(ran '1..0')"
tap_test "fewer tests than planned" tallies "1 1 0" "$(ran '1..2;ok 1')"
tap_test "a crash after the last test" tallies "1 1 0" "$(ran '1..1;ok 1' 139)"
tap_test "a guest lost in a program" tallies "1 1 0" '=== begin p;1..1;ok 1' 2
tap_test "a guest lost before it" tallies "0 2 0" '' 2
tap_test "a kernel report after passes" tallies "1 1 0" "$(ran '1..1;ok 1')" 2
tap_done
