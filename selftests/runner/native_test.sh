#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "make -C selftests run_tests", typed in a guest that passes for a real Xeon.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

runs_where_it_is()
{
	local output

	output=$(selftests/lab/run - <<-'EOF'
		labctl hide
		export XDG_CACHE_HOME=${LAB_CACHE%/*}
		unset LAB_MACHINE LAB_KERNEL LAB_BUILD LAB_CACHE IIO_CUSTOM_KO
		make -s -C selftests run_tests
	EOF
	) || fail "$output"
	expect_match "$output" $'\nok +native +count/bytes_test '
	expect_match "$output" $'\nok +native +count/perf_test.sh '
	expect_match "$output" $'\n[1-9][0-9]* passed, 0 failed$'
}

tap_test "run_tests needs no lab" runs_where_it_is
tap_done
