#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Draws the manual's chart of "stat", with made-up traffic:
#
#	selftests/lab/run --icount selftests/command/chart.sh >Documentation/chart.svg

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh" >/dev/null

# Copies from one drive to another, faster and faster, and then reads the copy.
draw()
(
	in_background iio-custom stat --svg "$scratch/chart.svg" -o /dev/null -I 200 \
		"${drives[2]}" "${drives[3]}"
	for rate in 0 800 1600 2400 3100 0; do
		steady "${drives[2]}" ib_write $((rate * 1000000))
		steady "${drives[3]}" ib_read $((rate * 1000000))
		sleep 1
	done
	steady "${drives[3]}" ib_write 4400000000
	sleep 2
)

read_lab_drives
draw
echo '<!-- SPDX-License-Identifier: GPL-2.0 -->'
cat "$scratch/chart.svg"
