# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Granite Rapids sockets, without boxes 10, 13 and 15. Drives a and b share a stack.
. cpus/gnr.sh

socket 0
on 1; port 02 0x0db0 0; drive a
on 1; port 08 0x0db8 6; drive b
on 26; port 04 0x0db2 2; drive c
socket 1
on 4; port 05 0x0db3 3; drive d
