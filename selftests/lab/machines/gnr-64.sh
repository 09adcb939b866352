# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Granite Rapids with a card in each of 64 root ports, for the cost of measuring them.
. cpus/gnr.sh

port_ids=(0x0db0 0x0db1 0x0db2 0x0db3 0x0db6 0x0db7 0x0db8 0x0db9)
for number in 0 1; do
	socket $number
	for stack in 1 2 3 4; do
		for part in {0..7}; do
			on "$stack"; port "0$((part + 2))" "${port_ids[part]}" "$part"; card 1
		done
	done
done
