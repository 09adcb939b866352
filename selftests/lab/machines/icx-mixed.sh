# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# icx with everything that can come between a device and its stack.
. cpus/icx.sh

socket 0
# A x16 slot split in four.
on 1; port 02 0x347a 0; drive split0
on 1; port 03 0x347b 1; drive split1
on 1; port 04 0x347c 2; drive split2
on 1; port 05 0x347d 3; drive split3

on 2; port 04 0x347c 2; switch
downstream 0; drive switched0
downstream 1; drive switched1

on 4; port 02 0x347a 0; nic eth0
on 4; port 03 0x347b 1; drive pf vfs=3
on 4; port 05 0x347d 3; drive late present=off

on 0; port 1c 0xa190 0; drive chipset

socket 1
on 1; port 02 0x347a 0; drive remote
on 2; port 02 0x347a 0; nic eth1
