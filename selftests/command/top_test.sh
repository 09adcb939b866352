#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "top", driven in tmux.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

# shellcheck source=selftests/command/terminal.sh
. "${0%/*}/terminal.sh"

read_lab_drives
readonly LINE=$'[^\n]*' NL=$'\n'

open_top()
{
	open_terminal "$1" "$2" 'iio-custom top -I 300; echo "status $?"; exec sleep 600'
}

sorts_and_draws_bars()
{
	fast_link "${drives[3]}"
	steady "${drives[3]}" ib_write 3940000000
	steady "${drives[1]}" ib_read 200000000
	open_top 100 12
	await_screen "DEVICE +NAME +SKT +LINK +TO HOST +TO DEVICE +COUNTED *
${drives[3]} +$(disk_of "${drives[3]}") +1 16 GT/s x4 +3.9 GB/s \[\|{7} +50%\] +0.0  B/s \[ +0%\]$LINE
${drives[1]} $LINE 0 2.5 GT/s x1 +0.0  B/s \[ +0%\] +200.0 MB/s \[\|{9}80%\] +100%$NL"

	terminal send-keys s
	await_screen "by utilisation$LINE$NL${LINE}COUNTED *$NL${drives[1]} $LINE$NL${drives[3]} "
	terminal send-keys s
	steady "${drives[0]}" ob_write 7000000000
	await_screen "COUNTED *$NL${drives[0]} $LINE 7.0 GB/s $LINE$NL${drives[3]} "
	terminal send-keys q
	await_screen "^status 0"
}

survives_any_size()
{
	local size

	steady "${drives[3]}" ib_write 2000000000
	steady "${drives[0]}" ib_write 1000000000
	open_top 100 12
	await_screen "LINK"
	terminal resize-window -x 38 -y 12
	await_screen "DEVICE +TO HOST +TO DEVICE *$NL${drives[3]} +2.0 GB/s +0.0  B/s$NL"
	for size in 1x1 12x2 300x100 23x3; do
		terminal resize-window -x "${size%x*}" -y "${size#*x}"
		sleep 0.4
	done

	terminal resize-window -x 80 -y 4
	await_screen "arrows scroll *${NL}DEVICE$LINE$NL${drives[3]} "
	terminal send-keys Down
	await_screen "DEVICE$LINE$NL${drives[0]} "
	terminal send-keys PPage
	await_screen "DEVICE$LINE$NL${drives[3]} "
}

fits_peers_and_a_slow_link_in_80_columns()
{
	slow_link "${drives[2]}"
	fast_link "${drives[3]}"
	steady "${drives[2]}" ib_peer_write 7000000000
	steady "${drives[3]}" ob_peer_write 7000000000
	open_top 80 12
	await_screen "! slow link.*${drives[2]} $LINE 0 16 GT/s x4! +7.0 GB/s \[\|+89%\] +0.0  B/s"
	await_screen "${drives[3]} $LINE 1 16 GT/s x4  +0.0  B/s \[ +0%\] +7.0 GB/s \[\|+89%\]"
}

names_stay_text()
{
	fake_interfaces "${drives[0]}" $'\e[2Jx'
	open_top 100 12
	await_screen "${drives[0]} +nvme[0-9]+n1 .x1b\[2Jx "
}

tap_test "sorts by traffic, and draws bars against the link" sorts_and_draws_bars
tap_test "survives any size, and scrolls" survives_any_size
tap_test "fits peers' bars and a slow link in 80 columns" fits_peers_and_a_slow_link_in_80_columns
tap_test "names stay text" names_stay_text
tap_done
