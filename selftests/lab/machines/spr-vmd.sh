# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# spr with two more drives, in a VMD domain. Load vmd to see them. Their parts are a guess.
. ./spr.sh

socket 0
on 3; vmd
port 01 0x352a 0; drive vmd0
port 03 0x352b 2; drive vmd1
