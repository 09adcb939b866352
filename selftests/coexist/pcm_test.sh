#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Every interval of "perf stat -I 100" beside pcm-iio, and near a wrap

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

readonly RATE=100000000 EVENT=iio_custom/ib_write/

start_traffic()
{
	require_lab
	read -r _ socket box part _ < <(labctl devices drive | awk '$2 == 1 && /present/')
	defer labctl quiet
	labctl steady "$socket" iio "$box" "$part" 0x83 0x01 "$RATE"
}

# A letter for each interval of the drive's socket: F for fully counted, p for partly, - for
# not counted, and X for a count that is not the rate times the running time.
judge_intervals()
{
	awk -F ';' -v socket="S$socket" -v rate=$((4 * RATE)) '$2 == socket {
		wanted = rate * $7 / 1e9
		if ($4 ~ /not counted/)
			printf "-"
		else if ($4 < wanted * 0.99 - rate / 2000 || $4 > wanted * 1.01 + rate / 2000)
			printf "X"
		else
			printf ($8 == 100 ? "F" : "p")
	}' <<<"$perf_table"
}

count_intervals()
{
	perf_stat -a -I 100 --no-scale --per-socket -e "$EVENT" -- "$@" >/dev/null
	intervals=$(judge_intervals)
	note "$(tr -s F <<<"$intervals") of ${#intervals} intervals"
}

beside_pcm()
{
	start_traffic
	module_restore_later
	modprobe msr
	log_mark
	# shellcheck disable=SC2016
	count_intervals bash -c 'sleep 0.5; "$0" 1 -i=3 -csv &>/dev/null; sleep 5' "$1"
	expect_match "$intervals" '^F{4,}[Fp-]*-{20,}[Fp-]*F{5,}$'
	expect_match "$(log_since)" '^[^'$'\n'']*pcm-iio[^'$'\n'']*$'
}

from_the_top()
{
	local counter

	start_traffic
	for counter in counter{0..3}; do
		labctl poke "$socket" iio "$box" "$counter" $(((1 << 48) - RATE))
	done
	count_intervals sleep 2
	expect_match "$intervals" '^F{19,}$'
}

tap_test "no interval is wrong on counters that were about to wrap" from_the_top
tap_test "no interval is wrong beside pcm-iio, and counting resumes" beside_pcm pcm-iio
tap_done
