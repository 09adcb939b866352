#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# A drive that the module cannot place: on a CPU without a map, or under VMD

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

check_finds_its_place()
{
	local name=a drive file=$scratch/x.prom

	if [[ $LAB_MACHINE == *-vmd ]]; then
		name=vmd1
		modprobe vmd
		defer modprobe -r vmd
		eventually has_disk "$(address_of $name)"
	fi
	module_restore_later
	module_reload aliases=none measure=0
	drive=$(address_of $name)
	refused 1 "no known port.*iio-custom check" iio-custom stat "$drive" -- true
	expect_match "$(iio-custom list)" "on no known port.*$drive"
	expect_match "$(iio-custom check)" "${port[$drive]} +[0-9a-f:]+ +unknown +unknown +none +refused"
	expect_eq "$(iio-custom list --json | jq "select(.device == \"$drive\").port")" null
	expect_match "$(iio-custom stat -- true 2>&1 || :)" "not counted: $drive $(disk_of "$drive") is on no"
	in_background iio-custom export -I 200 -o "$file"
	eventually grep -qs "^iio_custom_uncounted_device{device=\"$drive\".* 1$" "$file"

	check_fixes "$drive"
	eventually grep -q "^iio_custom_bytes_total.*$drive" "$file"
	expect_eq "$(grep "uncounted.*$drive" "$file")" ""
	iio-custom stat "$drive" -- true
}

tap_test "check finds its place" check_finds_its_place
tap_done
