# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# skx with a x16 slot split among four more drives.
. ./skx.sh

socket 0
on 2; port 00 0x2030 0; drive split0
on 2; port 01 0x2031 1; drive split1
on 2; port 02 0x2032 2; drive split2
on 2; port 03 0x2033 3; drive split3
