#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The README's first command.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

shows_the_counts_beside_the_bytes()
{
	local output

	output=$(make -s -C "${0%/*}/../.." demo 2>&1) || fail "$output"
	expect_match "${output//,/}" '671[0-9]{5} +Bytes +iio_custom/ib_write'
}

tap_test "make demo shows the counts beside the bytes" shows_the_counts_beside_the_bytes
tap_done
