# SPDX-License-Identifier: GPL-2.0
# A total over sockets that get different shares is right, or perf marks it. Needs --icount.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

readonly TOTAL=iio_custom/ib_write/ CPUS=/sys/devices/system/cpu
# Bytes a second, a fifth of them on socket 0
readonly RATE=500000000

# The first drive of each socket
declare -a box part bdf
while read -r _ socket drive_box drive_part _ _ _ drive_bdf _; do
	: "${box[socket]:=$drive_box}" "${part[socket]:=$drive_part}" "${bdf[socket]:=$drive_bdf}"
done < <(labctl devices drive | grep present)
IFS=, read -ra reader <"$PMUS/iio_custom/cpumask"

start_traffic()
{
	defer labctl quiet
	labctl steady 0 iio "${box[0]}" "${part[0]}" 0x83 0x01 $((RATE / 20))
	labctl steady 1 iio "${box[1]}" "${part[1]}" 0x83 0x01 $((RATE / 5))
}

# monitor SOCKET EVENTS: another perf counts on that socket alone until the test ends
monitor()
{
	local dir

	dir=$(mktemp -d)
	defer rm -rf "$dir"
	mkfifo "$dir/started" "$dir/stop"
	# shellcheck disable=SC2016
	perf stat -o /dev/null -C "${reader[$1]}" -e "$2" -- \
		sh -c 'echo >$0/started; read line <$0/stop' "$dir" >&2 &
	defer wait "$!"
	defer bash -c "echo >$dir/stop"
	read -rt 60 <>"$dir/started"
}

# Two inbound events for the counters of a socket's box. MODIFIER is D for pinned ones.
ours()
{
	echo "iio_custom/ib_read,bdf=${bdf[$1]}/${2-},iio_custom/ib_peer_read,bdf=${bdf[$1]}/${2-}"
}

kernels()
{
	local event=uncore_iio_${box[$1]}/event=0x83,ch_mask=1,fc_mask=7

	echo "$event,umask=4/${2-},$event,umask=8/${2-}"
}

# expect_right EVENT RATE: against perf's own measure of the run
expect_right()
{
	local wanted=$(($(perf_value duration_time) * ($2 / 1000000) / 1000))

	note "$(perf_value "$1") of $wanted, running $(perf_percent "$1")%"
	expect_near "$(perf_value "$1")" "$wanted" 3
}

# right_or_marked EVENT RATE WORKLOAD...
right_or_marked()
{
	if ! perf_stat -a -e duration_time -e "$1" -- "${@:3}"; then
		expect_match "$perf_table" 'Device or resource busy'
		note refused
	elif [[ $(perf_value "$1") == '<not '* ]]; then
		note "$(perf_value "$1")"
	else
		expect_right "$1" "$2"
	fi
}

# beside COMMAND...: which starts a monitor that leaves room
beside()
{
	start_traffic
	"$@"
	perf_stat -a -e duration_time -e "$TOTAL" -- sleep 1
	expect_right "$TOTAL" "$RATE"
}

# Only socket 0 has traffic, and an interval in which it did not count must say so.
no_interval_is_a_plain_zero()
{
	local values

	start_traffic
	labctl steady 1 iio "${box[1]}" "${part[1]}" 0x83 0x01 0
	"$@"
	perf_stat -a -I 10 -e "$TOTAL" -- sleep 1 >/dev/null
	values=$(perf_value "$TOTAL")
	note "$(grep -c 'not counted' <<<"$values" || :) of $(wc -l <<<"$values") not counted"
	expect_eq "$(grep -cx 0 <<<"$values" || :)" 0 "intervals that read 0"
	expect_between "$(grep -c '^[1-9]' <<<"$values")" 30 110 "intervals with a count"
}

# behind_a_full_box SOCKET ours|kernels MODIFIER
behind_a_full_box()
{
	start_traffic
	monitor "$1" "$("$2" "$1" "${3-}")"
	right_or_marked "$TOTAL" "$RATE" sleep 1
}

# box_fills_up SOCKET ours|kernels MODIFIER: for the middle half of the run
box_fills_up()
{
	start_traffic
	right_or_marked "$TOTAL" "$RATE" sh -c "sleep 0.25; perf stat -o /dev/null \
		-C ${reader[$1]} -e $("$2" "$1" "${3-}") -- sleep 0.5; sleep 0.25"
}

a_unit_with_one_cpu_left_on_a_socket()
{
	local cpu=$((reader[1] ^ 1))

	defer labctl quiet
	labctl steady 0 cha 1 - 0x50 0x01 $((RATE / 5))
	labctl steady 1 cha 1 - 0x50 0x01 $((RATE / 5 * 4))
	defer bash -c "echo 1 >$CPUS/cpu$cpu/online"
	echo 0 >"$CPUS/cpu$cpu/online"
	right_or_marked iio_custom_cha/event=0x50,umask=1/ "$RATE" sleep 1
}

one_socket_is_overwritten()
{
	start_traffic
	module_restore_later
	right_or_marked "$TOTAL" "$RATE" sh -c "sleep 1.2
		labctl poke 1 iio ${box[1]} box 3; sleep 1.5"
}

tap_test "beside the exporter" beside exporter_start
# It adds up the sockets before it scales.
PERF=perf-6.1 tap_test "beside the exporter, with perf 6.1" beside exporter_start
for socket in 0 1; do
	tap_test "beside a monitor of socket $socket" beside monitor $socket "$(ours $socket)"
done
tap_test "no interval is a plain 0 beside the exporter" no_interval_is_a_plain_zero exporter_start
tap_test "nor beside a monitor of one socket" no_interval_is_a_plain_zero monitor 0 "$(ours 0)"
tap_test "behind two pinned events" behind_a_full_box 1 ours D
tap_test "behind two events of the kernel's" behind_a_full_box 1 kernels
tap_test "two pinned events come and go" box_fills_up 1 ours D
tap_test "two events of the kernel's come and go" box_fills_up 1 kernels
tap_test "a unit with one CPU left on a socket" a_unit_with_one_cpu_left_on_a_socket
tap_test "one socket is overwritten" one_socket_is_overwritten
tap_done
