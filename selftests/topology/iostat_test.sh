#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# "perf iostat" and the module agree on each drive's stack and bytes; for skx and icx.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

the_lists_of_stacks_agree()
{
	local stack

	expect_eq "$(for stack in "$PMUS"/iio_custom/stacks/*; do
		echo "S$(<"$stack/die")-uncore_iio_$(<"$stack/box")<$(<"$stack/root_bus")>"
	done | sort)" "$(perf iostat list 2>&1 | sort)"
}

# One stack at a time, as the rows of two sockets compete for the kernel's counters
the_bytes_agree()
{
	local address=$1 port=$PMUS/iio_custom/ports/$2 root_bus event table

	root_bus=$(<"$PMUS/iio_custom/stacks/$(<"$port/die").$(<"$port/box")/root_bus")
	event=iio_custom/ib_write,bdf=$(bdf "$address")/
	as_command drive_read "$address" 16
	table=$(perf iostat "$root_bus" -- "${workload[@]}" 2>&1)
	perf_stat -e "$event" -- "${workload[@]}"
	expect_eq "$(awk '/^0/ { print $1, $3 }' <<<"$table")" \
		"$root_bus $(($(perf_value "$event") / MIB))"
	expect_near "$(perf_value "$event")" $((16 * MIB)) 1
}

tap_test "the lists of stacks agree" the_lists_of_stacks_agree
while read -r address _ _ _ port _ name _; do
	tap_test "the bytes of drive $name agree" the_bytes_agree "$address" "$port" </dev/null
done < <(labctl devices drive)
tap_done
