# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Skylake-SP sockets. Drives a and b share a stack; e is behind the chipset.
. cpus/skx.sh

socket 0
on 1; port 00 0x2030 0; drive a
on 1; port 02 0x2032 2; drive b
on 3; port 01 0x2031 1; drive c
on 0; port 1c 0xa190 0; drive e
socket 1
on 2; port 03 0x2033 3; drive d
