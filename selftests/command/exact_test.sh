#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# With no options, "stat" gives the bytes, on a stack with up to four drives.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
mapfile -t crowd < <(crowded_stack)

# A wrong plan is right now and then by luck. Where the stack is not full, this is a smoke test.
# A transfer that lasts for many turns has no such luck, and is run once.
rounds=1 sizes=(8)
((${#crowd[@]} < 4)) || rounds=20 sizes=(1 8 256)

# exact DIRECTION MIB ADDRESS...: by the figures in $csv. The largest error goes to $worst.
exact()
{
	local drive bytes

	for drive in "${@:3}"; do
		bytes=$(csv_field "$csv" "$drive" "$1" bytes)
		expect_near "$bytes" $(($2 * MIB)) 1 "$1 of $drive"
		expect_eq "$(csv_field "$csv" "$drive" "$1" counted_percent)" 100.00
		bytes=$(((bytes - $2 * MIB) * 1000000 / ($2 * MIB)))
		((${bytes#-} < ${worst-0})) || worst=${bytes#-}
	done
}

# repeat FUNCTION DIRECTION NAMED BUSY: the last two are lists of addresses
# shellcheck disable=SC2086
repeat()
{
	local size round csv worst

	for size in "${sizes[@]}"; do
		at_once "$1" "$size" $4
		for ((round = 0; round < (size < 256 ? rounds : 1); round++)); do
			csv=$(iio-custom stat --csv $3 -- "${workload[@]}")
			exact "$2" "$size" $4
		done
	done
	note "$2: at ${sizes[*]} MiB, at worst $worst ppm off"
}

beside_the_exporter()
{
	in_background iio-custom export -I 1000 -o "$scratch/x.prom"
	eventually grep -qs 'bytes_total{' "$scratch/x.prom"
	repeat drive_write to_device "${crowd[-1]}" "${crowd[-1]}"
	sizes=(8)
	repeat drive_read to_host "${crowd[-1]}" "${crowd[-1]}"
}

tap_test "reads on every drive of a stack at once" repeat drive_read to_host "" "${crowd[*]}"
tap_test "writes on two of them" repeat drive_write to_device "${crowd[*]:0:2}" "${crowd[*]:0:2}"
tap_test "one named drive beside the exporter" beside_the_exporter
tap_done
