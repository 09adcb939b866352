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

# lspci_says ADDRESS KEY
lspci_says()
{
	lspci -vmmks "$1" | sed -n "s/^$2:\t//p"
}

shows_the_node_cpus_and_driver()
{
	local drive=${drives[3]} node cpus driver

	node=$(lspci_says "$drive" NUMANode)
	driver=$(lspci_says "$drive" Driver)
	cpus=$(<"/sys/devices/system/node/node$node/cpulist")
	expect_match "$(iio-custom list "$drive")" "driver ${driver:?}  node $node  CPUs $cpus  link "
	expect_eq "$(iio-custom list --json | jq -c "select(.device == \"$drive\") |
			[.numa_node, .local_cpus, .driver, .socket, .stack, .port, .names[0]]")" \
		"[$node,\"$cpus\",\"$driver\",${socket[$drive]},\"${socket[$drive]}.${box[$drive]}\",\"${port[$drive]}\",\"$(disk_of "$drive")\"]"
}

marks_a_link_below_what_both_ends_can_do()
{
	local slow=${drives[0]} matched=${drives[2]}

	slow_link "$slow"
	expect_match "$(iio-custom list "$slow")" "link 16 GT/s x4  max 32 GT/s x8
 +! the link below ${port[$slow]} runs at 16 GT/s x4; both ends can do 16 GT/s x8"

	# A card that is faster than its slot, in a slot that is wider than the card
	fast_link "$matched"
	fake_link "${port[$matched]}" max 16.0 16
	fake_link "$matched" max 32.0 4
	expect_eq "$(iio-custom list --json | jq -r 'select(.degraded) | "\(.device) \(.max_link.width)"')" \
		"$slow 8"
}

tap_test "shows the node, the CPUs and the driver" shows_the_node_cpus_and_driver
tap_test "marks a link below what both ends can do" marks_a_link_below_what_both_ends_can_do
tap_test "shows each drive where it is" shows_each_drive_where_it_is
tap_test "shows every stack" shows_every_stack
tap_test "the event that it prints counts the drive" its_event_counts_the_drive
tap_done
