# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Ice Lake-SP sockets, with the root buses and ports of a real machine. It shows five
# stacks a socket; their ids are assumed. Drive a stands for its RAID controller, and
# drives b, c and d fill three of its empty slots.
stacks='0:5:dmi 1:0:pcie 2:1:pcie 4:3:pcie 5:4:pcie'

vary_socket() {
	stack_buses=(0 0x0a 0x1e [4]=0x3e 0x52)
	((socket == 0)) || stack_buses=(0 0x0a 0x34 [4]=0x43 0x52)
}

. cpus/icx.sh

# These ids hold the bus map and the discovery table on later CPUs, but not here.
for number in 0 1; do
	socket $number
	on 0; stub 02.0 0x09a6; stub 02.1 0x09a7
done

socket 0
on 0; port 1c 0xa193 0; card 1
on 2; port 02 0x347a 0; card 4 0x1572
on 4; port 02 0x347a 0; card 4 0x1521
on 5; port 02 0x347a 0
on 5; port 03 0x347b 1; drive b
on 5; port 04 0x347c 2; drive a
socket 1
on 1; port 02 0x347a 0
on 1; port 03 0x347b 1; drive c
on 1; port 04 0x347c 2
on 1; port 05 0x347d 3
on 5; port 02 0x347a 0
on 5; port 03 0x347b 1
on 5; port 04 0x347c 2
on 5; port 05 0x347d 3; drive d
