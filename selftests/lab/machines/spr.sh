# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Sapphire Rapids XCC sockets. Drives a and b share a stack; e is behind the chipset.
. cpus/spr.sh

socket 0
on 1; port 01 0x352a 0; drive a
on 1; port 05 0x352c 4; drive b
on 4; port 03 0x352b 2; drive c
on 0; port 08 0x1bb8 7; drive e
socket 1
on 2; port 07 0x352d 6; drive d
