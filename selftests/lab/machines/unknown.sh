# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# The hardware of icx under a model number that no CPU has.
model=0xfe
. ./icx.sh
