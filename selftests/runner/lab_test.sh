#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The lab passes on a script's output and status, and fails when the guest does.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

lab()
{
	selftests/lab/run --no-build --no-module "$@"
}

passes_on_output_and_status()
{
	local output status=0

	# shellcheck disable=SC2016
	output=$(lab - "it's two" <<<'sleep 999 & echo "$1"; echo b >&2; exit 7') || status=$?
	expect_eq "$output" $'it\'s two\nb'
	expect_eq "$status" 7
}

# fails MESSAGE SCRIPT [OPTION...]
fails()
{
	expect_failure "$1" lab "${@:3}" - <<<"$2"
}

tap_test "output, arguments and status" passes_on_output_and_status
tap_test "a kernel report fails" fails 'reported a fault' 'echo "<4>WARNING: planted" >/dev/kmsg'
tap_test "a lost guest fails" fails 'without a status' '/run/busybox reboot -f'
tap_test "a time-out fails" fails 'timed out' 'sleep 999' --timeout 1
tap_test "an unknown kernel is refused" fails "no kernel '4.4'" : -k 4.4
tap_done
