#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "check" on right and wrong maps

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
drive=${drives[0]}

passes_without_writing()
{
	local counts disk before

	disk=$(disk_of "$drive")
	read -ra counts <"/sys/class/block/$disk/stat"
	before=${counts[*]:4:3}
	blockdev --setro "/dev/$disk"
	defer blockdev --setrw "/dev/$disk"
	expect_match "$(check_passes "/dev/$disk")" \
		"measured +stack ${socket[$drive]}.${box[$drive]}, part ${part[$drive]}"
	read -ra counts <"/sys/class/block/$disk/stat"
	expect_eq "${counts[*]:4:3}" "$before" "writes"
}

# fixes MAP
fixes()
{
	module_restore_later
	module_reload aliases=none "stack_map=$1"
	check_fixes "$drive"
}

fixes_a_wrong_part_and_keeps_other_items()
{
	local other=${drives[3]} kept

	kept=${port[$other]}=${socket[$other]}.${box[$other]}.${part[$other]}
	fixes "$kept,$drive=${socket[$drive]}.${box[$drive]}.$((part[$drive] + 1))"
	expect_match "$fix" "=$kept,"
}

fixes_a_wrong_stack_for_its_neighbour_too()
{
	local other=${drives[3]}

	fixes "${port[$drive]%:*}=${socket[$other]}.${box[$other]}"
	expect_match "$(iio-custom list "${drives[1]}")" "stack ${socket[$drive]}.${box[$drive]} "
}

# Giving its box to another bus leaves the drive without an entry.
places_an_unmapped_drive()
{
	fixes "${port[${drives[3]}]%:*}=${socket[$drive]}.${box[$drive]}"
}

sees_through_steady_traffic_and_our_own_monitor()
{
	steady "${drives[1]}" ib_write 20000000
	steady "${drives[3]}" ib_write 20000000
	in_background iio-custom stat -o /dev/null
	check_passes "$drive"
}

fails_when_the_count_is_off()
{
	fake_file "$PMUS/iio_custom/events/ib_write.scale" 8
	expect_failure "FAIL: the map is right, but the count is off" iio-custom check "$drive"
}

tap_test "passes on a right map, and writes nothing" passes_without_writing
tap_test "fixes a wrong part, and keeps other items" fixes_a_wrong_part_and_keeps_other_items
tap_test "fixes a wrong stack, for its neighbour too" fixes_a_wrong_stack_for_its_neighbour_too
tap_test "places a drive that the map lacks" places_an_unmapped_drive
tap_test "sees through steady traffic and our own monitor" \
	sees_through_steady_traffic_and_our_own_monitor
tap_test "fails when the count is off" fails_when_the_count_is_off
tap_done
