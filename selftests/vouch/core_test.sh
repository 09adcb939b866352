#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The kernel's own driver accepts each machine's core PMU and clock.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

keeps_time_by_the_tsc()
{
	expect_eq "$(</sys/devices/system/clocksource/clocksource0/current_clocksource)" tsc
	expect_match "$(dmesg)" 'sched_clock: Marking stable'
	[[ $(dmesg) != *'Marking unstable'* ]]
}

# counts PMU CPU
counts()
{
	labctl record
	perf_stat -C "$2" -e "$1/event=0x2e,umask=0x41,name=it/" \
		-e "$1/event=0x2e,umask=0x4f,name=other/" \
		-- labctl inject 0 core "$2" - 0x2e 0x41 123456
	expect_eq "$(perf_value it)" 123456
	expect_eq "$(perf_value other)" 0
	expect_match "$(labctl writes)" "(^|"$'\n'")$2 0x[0-9a-f]+ 0x[45]3412e"
}

# samples PMU CPU
samples()
{
	# shellcheck disable=SC2016
	perf record -q -N -B --no-bpf-event --synth=no -o /tmp/perf.data -C "$2" -c 1000 \
		-e "$1/event=0x2e,umask=0x41/" -- taskset -c "$2" \
		sh -c 'for i in 1 2 3; do labctl inject 0 core "$0" - 0x2e 0x41 1000; done' "$2"
	expect_eq "$(perf script -i /tmp/perf.data -F period | wc -l)" 3
}

tap_test "keeps time by the TSC" keeps_time_by_the_tsc
if [[ $LAB_MACHINE == lnl ]]; then
	tap_test "counts on a performance core" counts cpu_core 1
	tap_test "counts on an efficient core" counts cpu_atom 2
else
	tap_test "counts" counts cpu 1
fi
[[ $LAB_MACHINE != icx ]] || tap_test "samples" samples cpu 1
tap_done
