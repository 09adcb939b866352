# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Snow Ridge. Drives a and b share its one PCIe stack; c is behind the chipset.
. cpus/snr.sh

on 1; port 04 0x334a 4; drive a
on 1; port 06 0x334c 6; drive b
on 0; port 09 0x18a4 4; drive c
