# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# icx-2s with four drives on each of four stacks.
. ./icx-2s.sh

for slot in port-1-1-0{2,4,5} port-1-5-0{2,3,4}; do
	drive "in-$slot"
done
socket 0
four_drives 1 0x347a 2 1
socket 1
four_drives 2 0x347a 2 1
