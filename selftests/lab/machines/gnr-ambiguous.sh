# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# gnr with boxes 10 and 13 too, so that two boxes could be the one of drive c.
idle_boxes='10 13'
. ./gnr.sh
