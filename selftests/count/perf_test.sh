#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# perf commands as users type them. On a real Xeon these want an idle machine.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || [[ -d $PMUS/iio_custom ]] || tap_skip_all "needs a Xeon with iio_custom loaded"
mapfile -t all_drives < <(drives)
in_lab || [[ ${all_drives[0]-} ]] || tap_skip_all "needs an NVMe drive"

readonly WRITE=iio_custom/ib_write/ READ=iio_custom/ib_read/
drive=${all_drives[0]}

# The first drive of a socket, and the box and part that it is on
drive_on_socket()
{
	labctl devices drive | awk -v socket="$1" '$2 == socket && !n++ { print $1, $3, $4 }'
}

a_read_counts()
{
	as_command drive_read "$drive" 64
	perf_stat -e "$WRITE" -e "$READ" -- "${workload[@]}"
	expect_near "$(perf_value "$WRITE")" $((64 * MIB)) 1
	expect_between "$(perf_value "$READ")" 0 $((64 * MIB / 100))
	expect_eq "$(perf_unit "$WRITE") $(perf_percent "$WRITE")" "Bytes 100"
}

move_on_both_sockets()
{
	drive_read "$1" 16
	drive_read "$2" 32
	drive_write "$2" 64
}

per_socket()
{
	local first second

	require_lab
	read -r first _ < <(drive_on_socket 0)
	read -r second _ < <(drive_on_socket 1) || skip "needs two sockets"
	as_command move_on_both_sockets "$first" "$second"
	perf_stat --per-socket -e "{$WRITE,$READ}" -- "${workload[@]}"
	expect_near "$(perf_value "$WRITE" S0)" $((16 * MIB)) 1
	expect_near "$(perf_value "$WRITE" S1)" $((32 * MIB)) 1
	expect_between "$(perf_value "$READ" S0)" 0 $((16 * MIB / 100))
	expect_near "$(perf_value "$READ" S1)" $((64 * MIB)) 1
}

# Pauses until perf has printed an interval that began after the transfer.
read_in_bursts()
{
	local rows

	for _ in 1 2; do
		drive_read "$1" 32
		rows=$(grep -c Bytes "$2") || true
		until (($(grep -c Bytes "$2") >= rows + 3)); do
			sleep 0.1
		done
	done
}

intervals()
{
	local output

	output=$(mktemp)
	defer rm -f "$output"
	as_command read_in_bursts "$drive" "$output"
	LC_ALL=C "${PERF:-perf}" stat -x ';' -I 100 -e "$WRITE" -- "${workload[@]}" 2>"$output"
	perf_table=$(<"$output")
	echo "$perf_table"
	expect_near "$(perf_sum "$WRITE")" $((64 * MIB)) 1
	expect_eq "$(perf_percent "$WRITE" | sort -u)" 100
	# Two bursts, each followed by silence
	expect_match "$(perf_value "$WRITE" | awk '{ printf "%d", ($1 > 500000) }')" '1+0+1+0+$'
}

selectors_beside_the_kernel()
{
	local address box part raw ours by_address theirs others

	require_lab
	read -r address box part < <(drive_on_socket 0)
	raw="event=0x83,umask=0x1,ch_mask=$((1 << part)),fc_mask=0x7"
	ours="iio_custom/$raw,stack_mask=$((1 << box))/"
	by_address="iio_custom/ib_write,bdf=$(bdf "$address")/"
	others="iio_custom/ib_write,stack_mask=$((~(1 << box) & 0xffff))/"
	theirs=$ours
	[[ ! -d $PMUS/uncore_iio_$box ]] || theirs="uncore_iio_$box/$raw,name=theirs/"

	as_command drive_read "$address" 64
	perf_stat -e "$ours,$by_address,$others,$theirs" -- "${workload[@]}"
	expect_near "$(perf_value "$by_address")" $((64 * MIB)) 1
	expect_eq "$(perf_value "$others")" 0
	expect_eq $((4 * $(perf_value "$ours" | sed -n 1p))) "$(perf_value "$by_address")"
	[[ $theirs == "$ours" ]] || expect_eq "$(perf_value "$ours")" "$(perf_value theirs)"
}

the_clock_needs_a_stack()
{
	require_lab
	expect_failure "list of valid events" "${PERF:-perf}" stat -e iio_custom/stack_clock/ true
	perf_stat -e iio_custom/stack_clock,stack_mask=1/ -- labctl inject 0 iio 0 - 1 0 12345
	expect_eq "$(perf_value iio_custom/stack_clock,stack_mask=1/)" 12345
}

tap_test "a read counts in bytes" a_read_counts
tap_test "--per-socket, a group and a write" per_socket
tap_test "-I 100" intervals
tap_test "selectors, beside the kernel's PMU" selectors_beside_the_kernel
tap_test "the clock needs a stack" the_clock_needs_a_stack
tap_done
