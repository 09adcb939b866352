# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Emerald Rapids with the seven boxes of a real machine: those of the XCC die without
# three accelerator stacks. That it is an MCC die, and wired like XCC, is assumed.
model=0xcf die_type=1 qat_part=5 dlb_part=4
stacks='0:7:dmi 1:1:pcie 2:2:pcie 3:3:pcie 4:8:pcie 5:6:pcie 8:0:accelerator'
. cpus/spr.sh

socket 0
on 1; port 01 0x352a 0; drive a
on 1; port 05 0x352c 4; drive b
on 5; port 03 0x352b 2; drive c
socket 1
on 2; port 07 0x352d 6; drive d
