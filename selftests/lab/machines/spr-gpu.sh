# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# spr with an Intel Max GPU, which has a discovery table of its own that reads all ones.
. ./spr.sh

socket 0
on 2; port 01 0x352a 0; switch
downstream 0; card 1 0x0bd5
downstream 1; root_bus=$slot discovery_table 0.0 unreadable=on
