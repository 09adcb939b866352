#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "stat": its formats, the names of devices, and the command that it runs

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
drive=${drives[0]}
disk=$(disk_of "$drive")

formats_agree()
{
	local run=(iio-custom stat "$drive" -e ib_write) table json csv

	as_command drive_read "$drive" 16
	table=$("${run[@]}" -- "${workload[@]}")
	expect_match "$table" "time +device +name +direction +bytes +rate +counted
 +[0-9.]+ $drive +$disk +ib_write +([0-9]+) +[0-9.]+ [kMG]B/s +100%\$"
	expect_near "${BASH_REMATCH[1]}" $((16 * MIB)) 1 table

	csv=$("${run[@]}" --csv -- "${workload[@]}")
	expect_near "$(csv_field "$csv" "$drive" ib_write bytes)" $((16 * MIB)) 1 CSV
	expect_eq "$(csv_field "$csv" "$drive" ib_write port)" "${port[$drive]}"

	"${run[@]}" --json -o "$scratch/json" -- "${workload[@]}"
	json=$(jq -r '"\(.socket) \(.devices) \(.names) \(.counted_percent) \(.bytes)"' "$scratch/json")
	expect_eq "${json% *}" "${socket[$drive]} [\"$drive\"] [\"$disk\"] 100"
	expect_near "${json##* }" $((16 * MIB)) 1 JSON
}

intervals_add_up()
{
	local csv

	as_command drive_read "$drive" 64
	csv=$(iio-custom stat --csv -I 20 -e ib_write -- "${workload[@]}")
	expect_near "$(csv_field "$csv" "$drive" ib_write bytes | awk '{ s += $1 } END { print s }')" \
		$((64 * MIB)) 1
	csv=$(iio-custom stat --csv -I 20 -n 3)
	expect_eq "$(csv_field "$csv" "$drive" ob_read time | wc -l)" 3 samples
}

takes_any_name()
{
	local name csv

	fake_interfaces "$drive" eth0
	ln -s "/dev/$disk" "$scratch/by-id"
	for name in "$drive" "${drive#0000:}" "0000${drive^^}" "$disk" "${disk^^}" "/dev/$disk" \
		"/DEV/${disk^^}" "${disk%n1}" "$scratch/by-id" eth0 ETH0; do
		csv=$(iio-custom stat --csv -e IB_WRITE -I 1 -n 1 "$name")
		expect_match "${csv#*$'\n'}" "^[^,]*,[^,]*,[^,]*,$drive,[^[:cntrl:]]*\$" "$name"
	done
}

# With NVMe multipath, a disk is virtual and its controllers have hidden disks.
finds_a_multipath_disk_and_its_partition()
{
	local head=$scratch/virtual/nvme7n1 name

	mkdir -p "$head/nvme7n1p2"
	echo 2 >"$head/nvme7n1p2/partition"
	mount -t tmpfs disks /sys/class/block
	defer umount /sys/class/block
	ln -s "$head" "$head/nvme7n1p2" "$(realpath "$PCI/$drive")/nvme/nvme8/nvme7c8n1" \
		"$(realpath "$PCI/${drives[3]}")/nvme/nvme9/nvme7c9n1" /sys/class/block
	for name in nvme7n1 nvme7n1p2; do
		expect_eq "$(iio-custom stat --csv -e ib_write -I 1 -n 1 $name | cut -d, -f4,5)" \
			"$(printf '%s\n' devices,names {"$drive","${drives[3]}"},'"nvme7n1"')"
	done
	refused 1 "several paths" iio-custom check nvme7n1
}

refuses_an_ambiguous_name()
{
	fake_interfaces "$drive" lan0 LAN0
	refused 1 "letter case" iio-custom stat Lan0 -- true
	iio-custom stat LAN0 -- true
}

names_stay_text()
{
	local run=(iio-custom stat -e ib_write -I 1 -n 1 "$ODD_NAME")

	fake_interfaces "$drive" "$ODD_NAME"
	expect_eq "$("${run[@]}" --json | jq -r '.names[1]')" "$ODD_NAME_SHOWN"
	expect_match "$("${run[@]}")" $'^[[:print:]\n]*$'
	expect_match "$(iio-custom list)" $'^[[:print:]\n]*$'

	# Without the disk's name, the cell starts like a formula.
	mount -t tmpfs disks /sys/class/block
	defer umount /sys/class/block
	expect_eq "$("${run[@]}" --csv | sed -n "s/.*$drive,\(.*\),ib_write.*/\1/p")" \
		"\"'${ODD_NAME_SHOWN/\"/\"\"}\""
}

status_of()
{
	local status=0

	iio-custom stat -o /dev/null "$drive" -- "$@" || status=$?
	echo "$status"
}

# shellcheck disable=SC2016
passes_on_the_status()
{
	expect_eq "$(status_of sh -c 'exit 7')" 7
	expect_eq "$(status_of sh -c 'kill -KILL $$')" 137
	expect_eq "$(status_of sh -c 'kill -TERM $PPID; exec sleep 600')" 143 "a signal to stat"
	refused 127 "cannot run" iio-custom stat -- no-such-program
	refused 126 "cannot run" iio-custom stat -- /etc/passwd
}

leaves_the_command_alone()
{
	local show=(grep -E '^(Cpus_allowed|SigBlk):' /proc/self/status)

	expect_eq "$(iio-custom stat -o /dev/null -- "${show[@]}")" "$("${show[@]}")"
	expect_eq "$(iio-custom stat -o /dev/null -- ls /proc/self/fd)" "$(ls /proc/self/fd)"
}

# count_calls CALL STAT_ARGUMENT...
count_calls()
{
	perf_stat -e "syscalls:sys_enter_$1" -- iio-custom stat "${@:2}" >/dev/null
	perf_value "syscalls:sys_enter_$1"
}

reads_a_socket_at_once_when_all_fits()
{
	local few many sockets

	sockets=$(printf '%s\n' "${socket[@]}" | sort -u | wc -l)
	few=$(count_calls read -e ib_write,ob_write -I 1 -n 1)
	many=$(count_calls read -e ib_write,ob_write -I 1 -n 11)
	expect_eq $((many - few)) $((10 * sockets))
}

# An agent on the kernel's own PMU takes both inbound counters of one box.
a_full_box_holds_up_no_other()
{
	local pmu=uncore_iio_${box[$drive]} free=${drives[2]} csv
	local terms=event=0x83,fc_mask=7,ch_mask=0xff

	steady "$free" ib_write 4000000
	csv=$(perf stat -o /dev/null -a -e "$pmu/$terms,umask=1/D" -e "$pmu/$terms,umask=4/D" -- \
		iio-custom stat --csv -e ib_write -I 600 -n 3)
	expect_eq "$(csv_field "$csv" "$drive" ib_write bytes)" "" "the full box"
	expect_eq "$(csv_field "$csv" "$drive" ib_write counted_percent | sort -u)" 0.00
	expect_near "$(csv_field "$csv" "$free" ib_write bytes_per_second | tail -1)" 4000000 25
}

tap_test "table, CSV and JSON show the bytes read" formats_agree
tap_test "intervals add up" intervals_add_up
tap_test "takes a device by any of its names" takes_any_name
tap_test "finds a multipath disk and its partition" finds_a_multipath_disk_and_its_partition
tap_test "refuses an ambiguous name" refuses_an_ambiguous_name
tap_test "names stay text" names_stay_text
tap_test "passes on the command's status" passes_on_the_status
tap_test "the command inherits no CPU, signal mask or descriptor" leaves_the_command_alone
tap_test "reads a socket at once when all fits" reads_a_socket_at_once_when_all_fits
tap_test "a box that others fill holds up no other" a_full_box_holds_up_no_other
tap_done
