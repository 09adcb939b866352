# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Sapphire Rapids MCC sockets: other boxes than XCC, with a gap in their ids.
stacks='3:10:dmi 0:0:pcie 1:1:pcie 2:2:pcie 4:4:pcie 5:5:pcie 8:3:accelerator'
die_type=1 qat_part=5 dlb_part=4
. cpus/spr.sh

socket 0
on 1; port 01 0x352a 0; drive a
on 1; port 05 0x352c 4; drive b
on 5; port 03 0x352b 2; drive c
socket 1
on 2; port 07 0x352d 6; drive d
