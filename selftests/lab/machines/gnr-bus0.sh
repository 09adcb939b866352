# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Xeon 6 as real machines list it: ten boxes, none of them 0, and an accelerator stack
# on bus 0, which also holds eSPI, SMBus and SPI. The PCIe stacks' buses are assumed.
stacks='8:1:accelerator 12:6:accelerator 16:14:accelerator 20:9:accelerator
	1:2:pcie 2:3:pcie 3:4:pcie 28:8:pcie 26:12:pcie 29:11:pcie'
stack_buses=([8]=0 [12]=0x05 [16]=0x0a [20]=0x0f)
qat_id=0x4944 dlb_id=0x2714 vendor_capabilities=4
. cpus/gnr.sh

socket 0
on 8; stub 1f.0 0x5795 class=0x0601; stub 1f.4 0x5796 class=0x0c05; stub 1f.5 0x5794 class=0x0c80
on 1; port 02 0x0db0 0; drive a
on 1; port 08 0x0db8 6; drive b
on 26; port 04 0x0db2 2; drive c
socket 1
on 29; port 05 0x0db3 3; drive d
