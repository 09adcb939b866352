# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Granite Rapids-D. No source gives its map; that of gnr stands in.
model=0xae
. ./gnr.sh
