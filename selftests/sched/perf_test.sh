#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What each release of perf makes of shared counters, and from inside a container

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

readonly RATE=100000000 CONTAINER=/sys/fs/cgroup/container

# Sets $socket, $box, $part and $bdf to those of a drive of socket 1, and starts inbound
# writes: RATE counts a second on that port, and three times as many on socket 0.
start_traffic()
{
	require_lab
	read -r _ socket box part _ _ _ bdf _ < <(labctl devices drive | awk '$2 == 1 && /present/')
	defer labctl quiet
	labctl steady "$socket" iio "$box" "$part" 0x83 0x01 "$RATE"
	labctl steady 0 iio "$(labctl boxes 0 iio | awk 'NR == 1 { print $1 }')" 0 0x83 0x01 \
		$((3 * RATE))
}

# expect_rate EVENT BYTES_PER_SECOND: scaled, against perf's own measure of the run
expect_rate()
{
	local wanted=$(($(perf_value duration_time) * ($2 / 1000000) / 1000))

	note "$1: $(perf_value "$1") of $wanted, running $(perf_percent "$1")%"
	expect_near "$(perf_value "$1")" "$wanted" 3 "$1"
}

total_beside_two_ports()
{
	start_traffic
	PERF=$1 perf_stat -a -e duration_time -e iio_custom/ib_write/ \
		-e "iio_custom/ib_write,bdf=$bdf/" -e "iio_custom/ib_read,bdf=$bdf/" -- sleep 2
	expect_between "$(perf_percent iio_custom/ib_write/)" 60 70
	expect_rate iio_custom/ib_write/ $((16 * RATE))
	expect_rate "iio_custom/ib_write,bdf=$bdf/" $((4 * RATE))
}

# The box is reset between perf's start and its only read.
software_leader_across_an_overwrite()
{
	local cpus enabled running

	start_traffic
	module_restore_later
	cpus=$(<"$PMUS/iio_custom/cpumask")
	perf_stat -C "${cpus#*,}" --no-scale -e duration_time \
		-e '{cpu-clock,iio_custom/ib_write/,iio_custom/ib_read/}' -- \
		bash -c "sleep 1.5; labctl poke $socket iio $box control0 0; sleep 1.5"
	enabled=$(perf_value duration_time)
	running=$(perf_field 1 iio_custom/ib_write/)
	expect_between "$running" $((enabled / 10)) $((enabled / 2))
	expect_near "$(perf_value iio_custom/ib_write/)" $((running * (4 * RATE / 1000000) / 1000)) 1
}

# Runs a command on CPUs 0 and 1, with no capability but CAP_PERFMON.
contained()
{
	echo "$BASHPID" >"$CONTAINER/cgroup.procs"
	setpriv --bounding-set=-all,+perfmon --inh-caps=-all perf "$@"
}

container_counts_every_socket()
{
	local paranoid=/proc/sys/kernel/perf_event_paranoid

	start_traffic
	echo +cpuset >"${CONTAINER%/*}/cgroup.subtree_control"
	mkdir "$CONTAINER"
	defer rmdir "$CONTAINER"
	echo 0-1 >"$CONTAINER/cpuset.cpus"
	defer bash -c "echo $(<"$paranoid") >$paranoid"
	echo 2 >"$paranoid"

	PERF=contained perf_stat -a -e duration_time -e iio_custom/ib_write/ -- sleep 2
	expect_rate iio_custom/ib_write/ $((16 * RATE))
}

for release in 6.1 6.12 7.3; do
	tap_test "perf $release scales a socket total beside two ports" \
		total_beside_two_ports "perf-$release"
done
tap_test "a software leader's times are true across an overwrite" \
	software_leader_across_an_overwrite
tap_test "a container with two CPUs and CAP_PERFMON counts every socket" \
	container_counts_every_socket
tap_done
