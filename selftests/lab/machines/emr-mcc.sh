# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Emerald Rapids MCC. No source gives its map; that of spr-mcc stands in.
model=0xcf
. ./spr-mcc.sh
