#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Two dies in each package, on clx-ap. The lab calls a die a socket.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

package_of()
{
	local cpus

	cpus=$(<"$PCI/$1/local_cpulist")
	cat "/sys/devices/system/cpu/cpu${cpus%%[-,]*}/topology/physical_package_id"
}

counts_on_each_die_and_names_its_package()
{
	local drive csv second_dies=0

	for drive in "${drives[@]}"; do
		as_command drive_read "$drive" 16
		csv=$(iio-custom stat --csv -e ib_write -- "${workload[@]}")
		expect_near "$(csv_field "$csv" "$drive" ib_write bytes)" $((16 * MIB)) 1 "$drive"
		expect_eq "$(csv_field "$csv" "$drive" ib_write socket)" "$(package_of "$drive")"
		expect_match "$(iio-custom list "$drive")" \
			"^socket $(package_of "$drive")"$'\n'"  stack ${socket[$drive]}.${box[$drive]} "
		second_dies=$((second_dies + socket[$drive] % 2))
	done
	((second_dies)) || fail "no drive is on the second die of a package"
}

check_passes_on_each_die()
{
	local drive

	for drive in "${drives[@]}"; do
		check_passes "$drive"
	done
}

tap_test "counts on each die, and names its package" counts_on_each_die_and_names_its_package
tap_test "check passes on each die" check_passes_on_each_die
tap_done
