#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The figures of "stat" against fio and against known traffic. Needs --icount.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

readonly ALL_FOUR=ib_write,ib_read,ob_write,ob_read

# Two drives read and one writes, each at its own rate and on its own stack.
busy=("${drives[0]}" "${drives[2]}" "${drives[3]}")

# agrees_with_fio PERCENT SECONDS STAT_ARGUMENT...
agrees_with_fio()
{
	local csv i moved counted jobs=()
	local modes=(read read write) directions=(ib_write ib_write ib_read) speeds=(96 64 80)

	for i in 0 1 2; do
		jobs+=(--name="job$i" --filename="$(drive_device "${busy[i]}")"
		       --rw="${modes[i]}" --rate="${speeds[i]}m" --size="$(($2 * speeds[i]))m")
	done
	csv=$(iio-custom stat --csv "${@:3}" -- fio --thread --direct=1 --bs=64k --invalidate=0 \
		--output-format=json --output="$scratch/fio" "${jobs[@]}")
	for i in 0 1 2; do
		moved=$(jq ".jobs[$i].${modes[i]}.io_bytes" "$scratch/fio")
		counted=$(csv_field "$csv" "${busy[i]}" "${directions[i]}" bytes)
		note "${busy[i]}: fio $moved, stat $counted," \
		     "$(csv_field "$csv" "${busy[i]}" "${directions[i]}" counted_percent)% counted"
		expect_near "$counted" "$moved" "$1" "${busy[i]}"
	done
}

# ports_on_stack_of ADDRESS: the occupied ones
ports_on_stack_of()
{
	labctl devices drive | awk -v socket="${socket[$1]}" -v box="${box[$1]}" '
		$2 == socket && $3 == box { ports++ } END { print ports }'
}

# A box has two counters for the events 0x83 and two for 0xc0. ob_read is of the first
# kind before Granite Rapids.
hardware_limit()
{
	local rivals=2 ports

	ports=$(ports_on_stack_of "$1")
	if [[ $LAB_MACHINE != gnr ]]; then
		rivals=3
		[[ $2 != ob_write ]] || rivals=1
	fi
	rivals=$((rivals * ports))
	echo $((rivals > 2 ? 200 / rivals : 100))
}

each_figure_is_right_and_counted_as_long_as_possible()
{
	local csv drive direction limit rate=0
	local -A rates

	for drive in "${drives[@]:0:4}"; do
		for direction in {ib,ob}_{write,read}; do
			rate=$((rate + 1000000))
			rates[$drive$direction]=$rate
			steady "$drive" "$direction" "$rate"
		done
	done
	csv=$(iio-custom stat --csv -e $ALL_FOUR -I 2000 -n 1)
	for drive in "${drives[@]:0:4}"; do
		for direction in {ib,ob}_{write,read}; do
			rate=${rates[$drive$direction]}
			limit=$(hardware_limit "$drive" "$direction")
			expect_near "$(csv_field "$csv" "$drive" "$direction" bytes_per_second)" \
				"$rate" 1 "rate of $drive $direction"
			expect_near "$(csv_field "$csv" "$drive" "$direction" bytes)" \
				$((2 * rate)) 1 "bytes of $drive $direction"
			expect_between "$(csv_field "$csv" "$drive" "$direction" counted_percent)" \
				$((limit - 2)) $((limit + 1)) "share of $drive $direction"
		done
	done
}

# A second monitor takes turns with us for two seconds, and the traffic comes after it.
a_total_is_right_when_the_share_changes()
{
	local drive=${drives[3]} csv before
	local traffic="labctl steady ${socket[$drive]} iio ${box[$drive]} ${part[$drive]} 0x83 0x01"

	before=$(${traffic/steady/total})
	defer labctl quiet
	csv=$(iio-custom stat --csv -e ib_write -- sh -c "
		iio-custom stat -e ib_read,ob_read -n 2 -o /dev/null
		sleep 0.3; $traffic 1000000; sleep 2; $traffic 0")
	expect_near "$(csv_field "$csv" "$drive" ib_write bytes)" \
		$((4 * ($(${traffic/steady/total}) - before))) 1
}

# Each port has one side of a transfer between two devices. A completion is ob_read's event on
# the CPUs that list one.
peer_traffic_shows_on_both_ports()
{
	local asker=${drives[0]} target=${drives[2]} csv reads=3000000

	steady "$asker" ib_peer_write 2000000
	steady "$target" ob_peer_write 2000000
	steady "$asker" ib_peer_read $reads
	steady "$target" ob_peer_read $reads
	[[ $LAB_MACHINE == gnr ]] || steady "$target" ob_read $reads
	csv=$(iio-custom stat --csv -n 1)
	expect_near "$(csv_field "$csv" "$asker" to_host bytes_per_second)" 2000000 1
	expect_near "$(csv_field "$csv" "$target" to_device bytes_per_second)" 2000000 1
	expect_near "$(csv_field "$csv" "$target" to_host bytes_per_second)" $reads 1
	[[ ! -e $PMUS/iio_custom/events/ib_peer_read ]] ||
		expect_near "$(csv_field "$csv" "$asker" to_device bytes_per_second)" $reads 1
}

tap_test "peer traffic shows on both ports" peer_traffic_shows_on_both_ports
tap_test "agrees with fio within 1%" agrees_with_fio 1 1 -e ib_write,ib_read "${busy[@]}"
# The lab's drives stand still while a CPU changes turns, up to 0.8% of the time, and an
# estimate takes that time for as busy as the rest.
tap_test "agrees with fio within 2% when everything takes turns" agrees_with_fio 2 2 -e $ALL_FOUR
tap_test "each figure is right, and counted as long as the hardware allows" \
	each_figure_is_right_and_counted_as_long_as_possible
tap_test "a total is right when the share changes" a_total_is_right_when_the_share_changes
tap_done
