# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Emerald Rapids XCC sockets, with the drives of spr.
model=0xcf
stacks='0:7:dmi 1:1:pcie 2:2:pcie 3:3:pcie 4:8:pcie 5:6:pcie
	8:0:accelerator 9:4:accelerator 10:5:accelerator 11:9:accelerator'
. ./spr.sh
