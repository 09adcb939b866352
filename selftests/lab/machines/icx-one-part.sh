# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# icx with two root ports on one part, as it would seem if config reads ignored the parts.
. cpus/icx.sh

socket 0
on 1; port 02 0x347a 0; drive a
on 1; port 04 0x347c 0; drive b
socket 1
on 2; port 05 0x347d 3; drive d
