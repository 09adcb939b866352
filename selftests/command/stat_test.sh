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

the_table_has_one_row_a_device()
{
	local table on_die

	read -ra on_die < <(labctl devices accelerator | tail -1)
	as_command drive_read "$drive" 16
	table=$(iio-custom stat -- "${workload[@]}")
	expect_match "$table" "^ +time +device +name +to_host +rate +to_device +rate +counted
.* $drive +$disk +([0-9]+) +[0-9.]+ [kMG]B/s +[0-9]+ +[0-9.]+ .B/s +100%"
	expect_near "${BASH_REMATCH[1]}" $((16 * MIB)) 1
	expect_eq "$(awk 'NR > 1 { print $2 }' <<<"$table" | sort)" "$(printf '%s\n' "${drives[@]}" | sort)"

	expect_match "$(iio-custom stat --all -- true)" " ${on_die[0]} "
	expect_match "$(iio-custom stat "${on_die[0]}" -- true)" " ${on_die[0]} "
	expect_match "$(iio-custom stat -- labctl inject "${on_die[1]}" iio "${on_die[@]:2:2}" 0x83 1 250)" \
		" ${on_die[0]} +- +1000 "
}

takes_any_portable_event()
{
	local place="${socket[$drive]} iio ${box[$drive]}" json csv
	local run=(-e "ib_write_txns,iotlb_misses,ib_peer_write" "$drive" -- sh -c "
		labctl inject $place ${part[$drive]} 0x84 0x01 11
		labctl inject $place - 0x40 0x20 22
		labctl inject $place ${part[$drive]} 0x83 0x02 33")

	json=$(iio-custom stat --json "${run[@]}" | jq -r '"\(.port) \(.direction) \(.count) \(.bytes)"')
	expect_eq "$json" "${port[$drive]} ib_write_txns 11 null
${port[$drive]} ib_peer_write null 132
${port[$drive]%:*} iotlb_misses 22 null"
	csv=$(iio-custom stat --csv "${run[@]}")
	expect_eq "$(csv_field "$csv" "$drive" iotlb_misses count)" 22
	expect_eq "$(csv_field "$csv" "$drive" iotlb_misses bytes)" ""
	expect_match "$(iio-custom stat -e stack_clock "$drive" -- true)" "stack_clock +0 .* 100%"
}

its_trials_stay_out_of_the_log()
{
	log_mark
	iio-custom stat -- true
	iio-custom stat -e iotlb_misses,ib_write_txns,ib_write,ib_read,ob_read -- true
	expect_eq "$(log_since)" ""
}

records_carry_the_wall_clock()
{
	local before stamps stamp

	before=$(date +%s%3N)
	stamps=("$(TZ=XXX-5 iio-custom stat --json -e ib_write "$drive" -- true | jq -r .timestamp)"
		"$(csv_field "$(iio-custom stat --csv "$drive" -- true)" "$drive" to_host timestamp)")
	for stamp in "${stamps[@]}"; do
		expect_between "$(date -d "$stamp" +%s%3N)" "$before" "$(date +%s%3N)" "$stamp"
	done
}

# in_chart XPATH
in_chart()
{
	sed 's/ xmlns="[^"]*"//' "$scratch/chart.svg" | xmllint --xpath "$1" -
}

draws_a_chart()
{
	local panel="//g[contains(text, '$drive')]" grid line

	fake_interfaces "$drive" '<b>&amp'
	steady "$drive" ib_write 75000000
	iio-custom stat --svg "$scratch/chart.svg" -I 300 -n 3
	expect_eq "$(in_chart "count(//g)")" ${#drives[@]} panels
	expect_eq "$(in_chart "string($panel/text)")" "$drive $disk <b>&amp"
	expect_eq "$(in_chart "string($panel/text[@class='rate'][3])")" "100.0 MB/s"

	# The line is three quarters of the way from the lowest grid line to the highest.
	grid=$(in_chart "concat($panel/path[1]/@d, ' ', $panel/path[3]/@d)")
	line=$(in_chart "string($panel/path[@class='to_host exact']/@d)")
	expect_near "$(awk '{ print 100 * ($2 - $6) / ($2 - $4) }' <<<"$grid $line")" 75 4
}

a_long_chart_stays_small()
{
	iio-custom stat --svg "$scratch/chart.svg" -o /dev/null -I 1 -n 1000 "$drive"
	expect_between "$(in_chart "string(//path[@class='to_host exact']/@d)" | tr -cd H | wc -c)" 200 400
}

follows_a_new_name()
{
	local other=${drives[2]}

	fake_interfaces "$other" before
	in_background iio-custom stat --csv -I 100 -o "$scratch/csv"
	eventually grep -qs "$other,.*before" "$scratch/csv"
	mv /sys/class/net/{before,after}
	echo "$other" >/sys/bus/pci/drivers/nvme/unbind
	echo "$other" >/sys/bus/pci/drivers/nvme/bind
	eventually has_disk "$other"
	eventually grep -q "$other,\"$(disk_of "$other") after\"" "$scratch/csv"
}

intervals_add_up()
{
	local csv

	as_command drive_read "$drive" 64
	csv=$(iio-custom stat --csv -I 20 -e ib_write -- "${workload[@]}")
	expect_near "$(csv_field "$csv" "$drive" ib_write bytes | awk '{ s += $1 } END { print s }')" \
		$((64 * MIB)) 1
	csv=$(iio-custom stat --csv -I 20 -n 3)
	expect_eq "$(csv_field "$csv" "$drive" to_device time | wc -l)" 3 samples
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
	mount -t tmpfs nodes /sys/class/nvme-generic
	defer umount /sys/class/nvme-generic
	ln -s "$scratch/virtual/ng7n1" /sys/class/nvme-generic
	for name in nvme7n1 nvme7n1p2 ng7n1; do
		expect_eq "$(iio-custom stat --csv -e ib_write -I 1 -n 1 $name | cut -d, -f4,5)" \
			"$(printf '%s\n' devices,names {"$drive","${drives[3]}"},'"nvme7n1"' \
				"$drive ${drives[3]},\"$name\"")"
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
tap_test "the table has one row a device, and no idle on-die ones" the_table_has_one_row_a_device
tap_test "takes any portable event" takes_any_portable_event
tap_test "its trials stay out of the kernel log" its_trials_stay_out_of_the_log
tap_test "records carry the wall-clock time" records_carry_the_wall_clock
tap_test "draws a chart" draws_a_chart
tap_test "the chart of a long run stays small" a_long_chart_stays_small
tap_test "follows a new name after a rebind" follows_a_new_name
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
