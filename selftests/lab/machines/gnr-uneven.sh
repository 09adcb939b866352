# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# gnr whose sockets differ: only socket 0 has box 15, only socket 1 has box 13.
# Linux 6.1 assumes equal sockets: its intel_uncore needs --lenient here.
idle_boxes='13 15' fused_off='0.13 1.15'
. ./gnr.sh
