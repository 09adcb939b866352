#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# pcm-iio, with its own maps and register tables, shows each drive's traffic
# at that drive's root port, and each accelerator's on its stack.
# Needs --icount for its rates, and --lenient.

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

# pcm-iio lists the devices of a stack, but does not say on which part they are.
shows_each_accelerator()
{
	local address socket box part _ rate=0 stacks rows stack
	local -A rate_of listed

	defer labctl quiet
	while read -r _ socket box part _; do
		rate=$((rate + STEP))
		labctl steady "$socket" iio "$box" "$part" 0x83 0x01 $((rate / 4))
		rate_of[$socket.$box.$part]=$rate
	done < <(labctl devices accelerator)

	modprobe msr
	# ADDRESS STACK
	stacks=$(pcm-iio-trixie -list | awk -F '|' '
		/IIO Stack/ { split($0, words, " ") } NF > 2 { print tolower($2), words[3] }')
	pcm-iio-trixie 1 -i=1 -csv=/tmp/pcm.csv
	# SOCKET.STACK.PART INBOUND_WRITE
	rows=$(awk -F , '$1 ~ /^Socket[0-9]/ && $4 { split($2, words, " ")
		print substr($1, 7) "." words[3] "." substr($3, 5, 1), $4 }' /tmp/pcm.csv)
	printf '%s\n' "$stacks" "$rows"

	# It leaves some out, such as Granite Rapids' IAA, but none of the stacks.
	while read -r address socket box part _; do
		stack=$(sed -n "s/^$address //p" <<<"$stacks" | sort -u)
		: "${listed[$socket.$box]=0}"
		[[ $stack ]] || continue
		listed[$socket.$box]=1
		expect_near "$(sed -n "s/^$socket\.$stack\.$part //p" <<<"$rows")" \
			"${rate_of[$socket.$box.$part]}" 2 "rate of $address"
	done < <(labctl devices accelerator)
	expect_eq "$(printf '%s\n' "${listed[@]}" | sort -u)" 1 "every stack has one listed"
}

tap_test "pcm-iio shows each drive at its socket, root port and part" shows_each_drive
# Each start of pcm-iio is slow, so one machine stands for each generation.
case $LAB_MACHINE in
spr-8480 | emr | gnr)
	tap_test "pcm-iio shows each accelerator on its stack" shows_each_accelerator
	;;
esac
tap_done
