#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Switches, virtual functions and network interfaces, on icx-mixed

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

a_switch_is_one_row()
{
	local first second csv

	first=$(address_of switched0)
	second=$(address_of switched1)
	expect_match "$(iio-custom list "$second")" "shared by 2 devices.*$first.*$second"

	as_command drive_read "$first" 16
	csv=$(iio-custom stat --csv -e ib_write "$first" "$second" -- "${workload[@]}" \
		2>"$scratch/err")
	expect_near "$(csv_field "$csv" "$first $second" ib_write bytes)" $((16 * MIB)) 1
	expect_match "$(<"$scratch/err")" "counted together on port .*: $first $second"
}

a_virtual_function_is_counted_with_its_device()
{
	local physical virtual

	physical=$(address_of pf)
	echo 0 >"$PCI/$physical/sriov_drivers_autoprobe"
	echo 2 >"$PCI/$physical/sriov_numvfs"
	defer eval "echo 0 >$PCI/$physical/sriov_numvfs; echo 1 >$PCI/$physical/sriov_drivers_autoprobe"
	virtual=$(basename "$(readlink "$PCI/$physical/virtfn1")")
	expect_match "$(iio-custom list "$virtual")" "$virtual .*virtual function of $physical"
	expect_match "$(iio-custom stat "$virtual" -- true 2>&1)" "$physical and its VFs"
}

an_interface_is_found_by_name()
{
	local nic names

	nic=$(address_of eth1)
	modprobe e1000e
	defer modprobe -r e1000e
	names=("$PCI/$nic"/net/*)
	expect_eq "$(iio-custom stat --json -e ib_read "${names[0]##*/}" -- true |
		jq -r '.devices[]')" "$nic"
}

# capacity_of PORT [DEVICE]: as the exporter has it
capacity_of()
{
	timeout 120 iio-custom export -o "$scratch/x.prom" "${@:2}" &
	eventually test -e "$scratch/x.prom"
	awk -v port="$1" '/^iio_custom_link_capacity/ && index($0, port) { print $2 }' "$scratch/x.prom"
	stop $!
}

above()
{
	basename "$(realpath "$PCI/$1/..")"
}

the_narrowest_link_is_the_capacity()
{
	local first second

	first=$(address_of switched0)
	second=$(address_of switched1)
	fake_link "${port[$first]}" current 5.0 16
	fake_link "$(above "$first")" current 2.5 1
	fake_link "$(above "$second")" current 2.5 2
	expect_eq "$(capacity_of "${port[$first]}" "$first")" 250000000 "one drive"
	expect_eq "$(capacity_of "${port[$first]}")" 750000000 "both"
	fake_link "${port[$first]}" current 5.0 1
	expect_eq "$(capacity_of "${port[$first]}")" 500000000 "a narrow switch"
}

an_empty_slot_is_refused()
{
	refused 1 "is an empty slot" iio-custom stat "${port[$(address_of late)]}" -- true
}

tap_test "a switch is one row" a_switch_is_one_row
tap_test "a virtual function is counted with its device" a_virtual_function_is_counted_with_its_device
tap_test "an interface is found by name" an_interface_is_found_by_name
tap_test "the narrowest link is the capacity" the_narrowest_link_is_the_capacity
tap_test "an empty slot is refused" an_empty_slot_is_refused
tap_done
