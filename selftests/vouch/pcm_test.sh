#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# pcm-iio, with its own maps and register tables, shows each drive's traffic
# at that drive's root port. Needs --icount for its rates, and --lenient.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"
readonly STEP=1000000

shows_each_drive()
{
	local socket box part port name _ rate=0 wanted=() row rows

	defer labctl quiet
	while read -r _ socket box part port _ name _; do
		rate=$((rate + STEP))
		labctl steady "$socket" iio "$box" "$part" 0x83 0x01 $((rate / 4))
		wanted+=("$name $socket $part $port $rate")
	done < <(labctl devices drive)

	modprobe msr
	pcm-iio-trixie 1 -i=1 -root-port -csv=/tmp/pcm.csv
	# SOCKET PART ROOT_PORT INBOUND_WRITE, where there is traffic
	rows=$(awk -F , '$1 ~ /^Socket[0-9]/ && $5 {
		print substr($1, 7), substr($4, 5, 1), $2, $5 }' /tmp/pcm.csv | sort -n -k 4)
	echo "$rows"
	mapfile -t rows <<<"$rows"
	expect_eq "${#rows[@]}" "${#wanted[@]}" "rows with traffic"

	for row in "${!rows[@]}"; do
		read -r name socket part port rate <<<"${wanted[row]}"
		read -ra row <<<"${rows[row]}"
		expect_eq "${row[*]:0:2}" "$socket $part" "socket and part of drive $name"
		expect_near "${row[3]}" "$rate" 2 "rate of drive $name"
		# What is behind the chipset appears under the stack's first device.
		[[ $port == 0000:00:* ]] || expect_eq "${row[2]}" "${port#*:}" "port of drive $name"
	done
}

tap_test "pcm-iio shows each drive at its socket, root port and part" shows_each_drive
tap_done
