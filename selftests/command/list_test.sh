#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "list" against the lab's own account and lspci, on any machine

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

shows_each_drive_where_it_is()
{
	local drive listing speed product

	for drive in "${drives[@]}"; do
		listing=$(iio-custom list "$drive")
		expect_match "$listing" "^socket ${socket[$drive]}
  stack ${socket[$drive]}.${box[$drive]} [[:print:]]*
    port [0-9a-f:.]+  part ${part[$drive]} "
		expect_match "$listing" "      $drive  $(disk_of "$drive")  "
	done

	drive=${drives[0]}
	listing=$(iio-custom list "$drive")
	speed=$(lspci -vvs "${port[$drive]}" 2>/dev/null |
		sed -n 's/.*LnkSta:.*Speed \([0-9.]*\)GT.*Width \(x[0-9]*\).*/\1 GT\/s \2/p')
	expect_match "$listing" "port ${port[$drive]} .*  ${speed:?}"
	product=$(lspci -vmms "$drive" | sed -n 's/^Device:\t//p')
	[[ $listing == *"${product:?}"* ]] || fail "no '$product' in $listing"
}

shows_every_stack()
{
	expect_eq "$(iio-custom list | awk '$1 == "stack" { print $2 }' | sort)" \
		  "$(labctl stacks | awk '{ print $1 "." $2 }' | sort)"
}

its_event_counts_the_drive()
{
	local drive=${drives[0]} event

	event=$(iio-custom list "$drive" | sed -n 's/^ *perf stat -e //p')
	as_command drive_read "$drive" 16
	perf_stat -e "$event" -- "${workload[@]}"
	expect_near "$(perf_value "$event")" $((16 * MIB)) 1
}

tap_test "shows each drive where it is" shows_each_drive_where_it_is
tap_test "shows every stack" shows_every_stack
tap_test "the event that it prints counts the drive" its_event_counts_the_drive
tap_done
