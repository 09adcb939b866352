# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Ice Lake-D as real machines list it: the built-in QAT and NIC on stacks of their own,
# and VMD beside plain ports. Load vmd to see two more drives. The stack ids are assumed,
# and part 4 is what Snow Ridge has for the same two bridges.
model=0x6c sockets=1 ubox_bus=0xfe
stacks='0:2:dmi 1:5:pcie 2:1:pcie 4:3:pcie 5:4:pcie'
stack_buses=(0 0x15 0x7c [4]=0x84 0x8c)
. cpus/icx.sh

on 0; stub 02.0 0x09a6; stub 02.1 0x09a7
on 0; port 09 0x18a4 0; card 1 0x1533
on 1; port 02 0x347a 0; drive a
on 1; port 03 0x347b 1
on 1; port 04 0x347c 2; drive b
on 1; port 05 0x347d 3; card 1
on 2; port 05 0x18da 4; card 1 0x18a0
on 4; port 04 0x18d1 4; card 4 0x188a
on 5; port 04 0x347c 2; drive c
on 5; port 05 0x347d 3
# VMD leaves a placeholder for each port that it takes.
on 5; stub 02.0 0x09ab; stub 03.0 0x09ab; vmd
port 02 0x347a 0; drive vmd0
port 03 0x347b 1; drive vmd1
