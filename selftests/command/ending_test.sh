#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# How "stat" ends when its output is slow, closed or full

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

# slowly BYTES: takes that much every 50 ms
slowly()
{
	while [[ $(head -c "$1") ]]; do
		sleep 0.05
	done
}

has_ended()
{
	! kill -0 "$1" 2>/dev/null
}

is_held_up()
{
	[[ $(<"/proc/$1/wchan") == *@(poll|pipe_write)* ]]
}

# start_behind READER STAT_ARGUMENT...: sets $job to a stat that waits for that shell command
start_behind()
{
	rm -f "$scratch/pipe"
	mkfifo "$scratch/pipe"
	in_background eval "exec <$scratch/pipe; $1"
	in_background iio-custom stat --json -I 1 -o "$scratch/pipe" "${@:2}"
	eventually is_held_up "$job"
}

# sees_a_signal READER
sees_a_signal()
{
	start_behind "$1"
	kill "$job"
	eventually has_ended "$job"
}

sees_its_command_end()
{
	local status=0

	start_behind "slowly 4096" -- sh -c "until [ -e $scratch/end ]; do sleep 0.1; done; exit 7"
	touch "$scratch/end"
	eventually has_ended "$job"
	wait "$job" || status=$?
	expect_eq $status 7
}

# shellcheck disable=SC2016
sleeper=(sh -c 'echo $$ >"$0"; exec sleep 600 >/dev/null' "$scratch/pid")

ends_its_command_when_the_reader_leaves()
{
	local status=0

	iio-custom stat -I 100 -- "${sleeper[@]}" 2>"$scratch/err" |
		eventually test -s "$scratch/pid" || status=$?
	expect_eq $status 141
	expect_eq "$(<"$scratch/err")" ""
	has_ended "$(<"$scratch/pid")"
}

ends_its_command_on_a_full_disk()
{
	rm -f "$scratch/pid"
	small_disk 64k
	refused 1 "No space left" iio-custom stat --json -I 50 -o "$scratch/small/out" -- "${sleeper[@]}"
	has_ended "$(<"$scratch/pid")"
}

tap_test "sees SIGTERM behind a slow reader" sees_a_signal "slowly 4096"
tap_test "sees SIGTERM behind a reader that takes nothing" sees_a_signal "exec sleep 600"
tap_test "sees its command end behind a slow reader" sees_its_command_end
tap_test "ends its command when the reader leaves" ends_its_command_when_the_reader_leaves
tap_test "ends its command on a full disk" ends_its_command_on_a_full_disk
tap_done
