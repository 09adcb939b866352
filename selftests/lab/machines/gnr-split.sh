# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# gnr with a x16 slot split among four more drives.
. ./gnr.sh

socket 0
on 2; port 02 0x0db0 0; drive split0
on 2; port 04 0x0db2 2; drive split1
on 2; port 06 0x0db6 4; drive split2
on 2; port 08 0x0db8 6; drive split3
