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
	set_map "$1"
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
	module_restore_later
	module_reload aliases=none measure=0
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

# port_line REPORT ADDRESS: "ID TABLE MEASURED IN_FORCE CONFIDENCE" of that drive's port
port_line()
{
	awk -v port="${port[$2]}" '$1 == port { print $2, $3, $4, $5, $6 }' <<<"$1"
}

id_of()
{
	lspci -ns "$1" | cut -d ' ' -f 3
}

reports_the_machine()
{
	local report each place in_force

	set_map "${port[$drive]}=1.0.0"
	report=$(iio-custom check)
	for each in "${drives[@]}"; do
		place=${socket[$each]}.${box[$each]}.${part[$each]}
		in_force="$place measured"
		[[ $each != "$drive" ]] || in_force="1.0.0 administrator"
		expect_eq "$(port_line "$report" "$each")" \
			"$(id_of "${port[$each]}") $place $place $in_force"
		expect_match "$report" "  $each +$(id_of "$each") "
	done
	expect_match "$report" "${#drives[@]} measured, 0 against the table"
	expect_eq "$(awk '$1 ~ /^[0-9]+[.][0-9]+$/ { print $1, $3 }' <<<"$report" | sort)" \
		  "$(labctl stacks | awk '{ print $1 "." $2, $8 }' | sort)" slots
}

keeps_private_things_out()
{
	local serial

	defer hostname "$(hostname)"
	hostname secret-host
	fake_interfaces "$drive" enx001122334455
	serial=$(xargs <"$(echo "$PCI/$drive"/nvme/nvme*/serial)")
	iio-custom check >"$scratch/report"
	iio-custom check "$drive" -- sh -c "echo secret-word; $(send "$drive" 0x01)" >>"$scratch/report"
	expect_eq "$(grep -wE "secret|enx001122334455|${serial:?}" "$scratch/report")" ""
}

# send ADDRESS UMASK: prints a command that moves 8 MB on that device's port
send()
{
	echo labctl inject "${socket[$1]}" iio "${box[$1]}" "${part[$1]}" 0x83 "$2" 2000000
}

places_a_device_by_a_command()
{
	local far=${drives[3]}

	check_passes "$drive" -- sh -c "$(send "$drive" 0x01); echo >>$scratch/runs"
	expect_between "$(wc -l <"$scratch/runs")" 1 5 runs
	set_map "${port[$far]}=0.0.1"
	check_fixes "$far" -- sh -c "$(send "$far" 0x04)"
}

doubts_a_command()
{
	expect_failure "FAIL: no stack saw" iio-custom check "$drive" -- true
	expect_failure "'false' failed with status 1" iio-custom check "$drive" -- false
	expect_failure "UNCLEAR: that is the place of ${drives[1]}" \
		iio-custom check "$drive" -- sh -c "$(send "${drives[1]}" 0x01)"
}

tells_whether_ob_read_follows()
{
	expect_match "$(check_passes "$drive")" "ob_read +0 bytes .* does not follow ib_read"
	fake_file "$PMUS/iio_custom/events/ob_read" "$(<"$PMUS/iio_custom/events/ib_read")"
	expect_match "$(check_passes "$drive")" "it follows ib_read"
}

fails_when_to_host_is_off()
{
	expect_match "$(check_passes "$drive")" "to_host .* (1.00|0.99)[0-9]+ times ib_write"
	fake_file "$PMUS/iio_custom/events/to_host.scale" 4
	expect_failure "0.125. times ib_write.*FAIL: the map is right, but to_host is off" \
		iio-custom check "$drive"
}

tap_test "reports the machine" reports_the_machine
tap_test "keeps private things out of a report" keeps_private_things_out
tap_test "places a device by a command's traffic" places_a_device_by_a_command
tap_test "doubts a command that is idle, fails or uses another device" doubts_a_command
tap_test "tells whether ob_read follows ib_read" tells_whether_ob_read_follows
tap_test "passes on a right map, and writes nothing" passes_without_writing
tap_test "fixes a wrong part, and keeps other items" fixes_a_wrong_part_and_keeps_other_items
tap_test "fixes a wrong stack, for its neighbour too" fixes_a_wrong_stack_for_its_neighbour_too
tap_test "places a drive that the map lacks" places_an_unmapped_drive
tap_test "sees through steady traffic and our own monitor" \
	sees_through_steady_traffic_and_our_own_monitor
tap_test "fails when the count is off" fails_when_the_count_is_off
tap_test "fails when to_host is off" fails_when_to_host_is_off
tap_done
