#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What "stat" says when it cannot count all the time, on icx-mixed. Needs --icount.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
mapfile -t crowd < <(crowded_stack)
drive=${crowd[0]}
readonly LINE=$'[^\n]*'

an_estimate_is_marked()
{
	local table

	steady "$drive" ib_read 100000000
	steady "$drive" ib_write 200000000
	table=$(iio-custom stat -n 1)
	expect_match "$table" "$drive +[^ ]+ +[0-9]+ +200.0 MB/s +~([0-9]+) +~[0-9.]+ MB/s +[45][0-9]%"
	expect_near "${BASH_REMATCH[1]}" 100000000 2
}

too_little_time_is_unknown()
{
	local run=(iio-custom stat -I 40 -n 1) csv

	steady "$drive" ib_read 100000000
	expect_match "$("${run[@]}")" "$drive +[^ ]+ +0 +0.0  B/s +<unknown> +- +[1-9][0-9]%"
	csv=$("${run[@]}" --csv)
	expect_eq "$(csv_field "$csv" "$drive" to_device bytes)" ""
	expect_eq "$(csv_field "$csv" "$drive" to_host bytes)" 0
}

says_that_too_many_are_named()
{
	iio-custom stat "${crowd[@]}" -- true 2>"$scratch/err"
	expect_match "$(<"$scratch/err")" \
		"^iio-custom: to_device takes turns on stack ${socket[$drive]}.${box[$drive]}, $LINE\$"
	expect_eq "$(iio-custom stat -o /dev/null "${crowd[@]:0:2}" -- true 2>&1)" ""
}

says_that_others_hold_the_counters()
{
	local terms=uncore_iio_${box[$drive]}/event=0x83,fc_mask=7,ch_mask=0xff csv

	as_command drive_read "$drive" 8
	csv=$(perf stat -o /dev/null -a -e "$terms,umask=1/D" -e "$terms,umask=4/D" -- \
		iio-custom stat --csv "$drive" -- "${workload[@]}" 2>"$scratch/err")
	expect_match "$(<"$scratch/err")" "to_device of $drive ${LINE}another program holds"
	expect_eq "$(csv_field "$csv" "$drive" to_device bytes)" ""
	expect_near "$(csv_field "$csv" "$drive" to_host bytes)" $((8 * MIB)) 1
}

a_named_drive_leaves_the_exporter_some_turns()
{
	local file=$scratch/x.prom

	in_background iio-custom export -I 1000 -o "$file"
	iio-custom stat "$drive" -- sh -c "sleep 3.5; cp $file $scratch/copy"
	expect_match "$(<"$scratch/copy")" \
		"coverage_ratio$LINE${crowd[1]}${LINE}to_device\"} 0.[23]"
}

# a_socket_goes_offline STAT_ARGUMENT...: for a moment, 1 s into a command of 5 s
a_socket_goes_offline()
{
	local far csv before
	far=$(address_of remote)
	local truth=(labctl total "${socket[$far]}" iio "${box[$far]}" "${part[$far]}" 0x83 0x01)

	cpus_of "$far"
	export -f set_online
	before=$("${truth[@]}")
	steady "$far" ib_write 100000000
	# shellcheck disable=SC2016
	csv=$(iio-custom stat --csv "$@" -- bash -c \
		'sleep 1; set_online 0 "$@"; sleep 0.3; set_online 1 "$@"; sleep 4' bash "${cpus[@]}")
	before=$((4 * ($("${truth[@]}") - before)))
	note "$(csv_field "$csv" "$far" to_host bytes) of $before," \
	     "$(csv_field "$csv" "$far" to_host counted_percent)% counted"
	expect_near "$(csv_field "$csv" "$far" to_host bytes)" "$before" 3
	expect_between "$(csv_field "$csv" "$far" to_host counted_percent)" 60 95
}

# After its reading CPU has left, a pinned user makes the exporter regroup.
the_exporter_regroups_without_its_cpu()
{
	local far file=$scratch/x.prom terms
	far=$(address_of remote)
	terms=iio_custom/bdf=$(bdf "$far")

	cpus_of "$far"
	in_background iio-custom export -I 200 -o "$file"
	eventually grep -qs "bytes_total.*$far" "$file"
	set_online 0 "${cpus[0]}"
	perf stat -o /dev/null -a -e "$terms,ib_write/D" -e "$terms,ib_read/D" -- \
		sh -c "sleep 2; cp $file $scratch/copy"
	grep -q "coverage_ratio.*$far.*to_host.* 0.0000" "$scratch/copy"
	eventually grep -q "coverage_ratio.*$far.*to_host.* 1.0000" "$file"
	drive_read "$far" 8
	eventually grep -qE "bytes_total.*$far.*to_host\"} 8[34][0-9]{5}$" "$file"
	kill -0 "$job"
}

tap_test "an estimate is marked" an_estimate_is_marked
tap_test "one from too little time is unknown" too_little_time_is_unknown
tap_test "says that too many of a stack are named" says_that_too_many_are_named
tap_test "says that others hold the counters" says_that_others_hold_the_counters
tap_test "a named drive leaves the exporter some turns" a_named_drive_leaves_the_exporter_some_turns
tap_test "a socket goes offline for a moment" a_socket_goes_offline
tap_test "the same, for a named drive" a_socket_goes_offline "$(address_of remote)"
tap_test "the exporter regroups after its CPU has left" the_exporter_regroups_without_its_cpu
tap_done
