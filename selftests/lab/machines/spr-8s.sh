# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Eight sockets on four PCI segments.
sockets=8
. ./spr-4s.sh

socket 7
on 5; port 05 0x352c 4; drive h
