# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Four sockets on two PCI segments. Drives f and g repeat the bus numbers of a and d.
: "${sockets=4}"
. ./spr.sh

socket 2
on 1; port 03 0x352b 2; drive f
socket 3
on 2; port 01 0x352a 0; drive g
