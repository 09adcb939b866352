# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Ice Lake-D, with the map that PCM lists for it. Drives a and b share a stack.
model=0x6c sockets=1
stacks='0:2:dmi 1:5:pcie 2:1:pcie 3:0:link 4:3:pcie 5:4:pcie'
. cpus/icx.sh

on 1; port 02 0x347a 0; drive a
on 1; port 04 0x347c 2; drive b
on 4; port 03 0x347b 1; drive c
