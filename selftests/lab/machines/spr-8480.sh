# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Xeon 8480+, with the box ids, root buses and valid mask of a real machine.
# Drives stand where it has GPUs (stacks 1 and 3) and NICs (stacks 2 and 5).
# The mask is 0xcccc6f3f. The buses of these ids are unknown, and read 0 here.
other_valid_ids=0x0ccc6000

vary_socket() {
	stack_buses=(0 0x07 0x53 0x25 0x1e 0x3c [8]=0x6a 0x6f 0x74 0x79)
	((socket == 0)) || stack_buses=(0 0x01 0x50 0x20 0x19 0x38 [8]=0x67 0x6c 0x71 0x76)
}

. cpus/spr.sh

socket 0
on 1; port 01 0x352a 0; drive gpu0
on 2; port 01 0x352a 0; drive nic0
on 3; port 01 0x352a 0; drive gpu1
on 5; port 01 0x352a 0; drive nic1
on 4; port 01 0x352a 0; drive a
on 4; port 03 0x352b 2; drive b
on 4; port 05 0x352c 4; drive c
on 4; port 07 0x352d 6; drive e
socket 1
on 3; port 01 0x352a 0; drive gpu2
on 5; port 01 0x352a 0; drive d
