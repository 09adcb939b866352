#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The CPU's name, and one perf command that shows all the drives apart.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

the_identifier_names_the_cpu()
{
	expect_eq "$(<"$PMUS/iio_custom/identifier")" "$LAB_MACHINE"
}

# All but the first, which shares its stack with the second and stays idle
read_at_once()
{
	local i

	for ((i = 2; i <= $#; i++)); do
		drive_read "${!i}" $((4 * (i - 1))) &
	done
	wait
}

one_command_shows_the_drives_apart()
{
	local addresses i events=()

	mapfile -t addresses < <(labctl devices drive | sort -k 7 | cut -d ' ' -f 1)
	for i in "${!addresses[@]}"; do
		events[i]=iio_custom/ib_write,bdf=$(bdf "${addresses[i]}")/
	done
	as_command read_at_once "${addresses[@]}"
	perf_stat "${events[@]/#/-e}" -- "${workload[@]}"
	for i in "${!events[@]}"; do
		expect_near "$(perf_value "${events[i]}")" $((4 * i * MIB)) 1
		expect_eq "$(perf_percent "${events[i]}")" 100
	done
}

tap_test "the identifier names the CPU" the_identifier_names_the_cpu
tap_test "one command shows the drives apart" one_command_shows_the_drives_apart
tap_done
