# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Two Sierra Forest sockets, with the drives of gnr.
model=0xaf
. ./gnr.sh
