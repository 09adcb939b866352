# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# spr-8480 with four drives on each of four stacks.
. ./spr-8480.sh

socket 1
for stack in 1 2 4; do
	four_drives $stack 0x352a 1 2
done
