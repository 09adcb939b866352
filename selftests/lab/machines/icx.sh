# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Ice Lake-SP sockets. Drives a and b share a stack.
. cpus/icx.sh

socket 0
on 1; port 02 0x347a 0; drive a
on 1; port 04 0x347c 2; drive b
on 4; port 03 0x347b 1; drive c
socket 1
on 2; port 05 0x347d 3; drive d
