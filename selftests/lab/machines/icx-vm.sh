# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# icx as a virtual machine: the registers are there, but must not be trusted.
hypervisor=on
. ./icx.sh
