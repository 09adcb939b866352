# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# gnr whose sockets differ: only socket 0 has box 15, and socket 1 has 13 in place of 11.
# Linux 6.1 assumes equal sockets: its intel_uncore needs --lenient here.
vary_socket() {
	idle_boxes=15
	((socket == 0)) || idle_boxes='' stacks=${stacks/29:11/29:13}
}

. ./gnr.sh
