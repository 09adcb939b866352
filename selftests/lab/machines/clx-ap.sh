# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Cascade Lake-AP: two packages of two dies, each die with its own uncore and drive.
# The lab calls a die a socket.
stepping=7 sockets=4 dies=2
. cpus/skx.sh

socket 0
on 1; port 00 0x2030 0; drive a
on 1; port 02 0x2032 2; drive b
socket 1
on 2; port 03 0x2033 3; drive d
socket 2
on 3; port 01 0x2031 1; drive c
socket 3
on 1; port 00 0x2030 0; drive e
