# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Four sockets on two PCI segments. Drives e and f repeat the bus numbers of a and d.
sockets=4
. ./icx.sh

socket 2
on 1; port 03 0x347b 1; drive e
socket 3
on 2; port 02 0x347a 0; drive f
