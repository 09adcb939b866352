# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Knights Landing. No IIO.
processors 0x57 1 1 2
machine
uncore_msrs 0x700 0x7ff
uncore_msrs 0xe00 0xfff
cpuid 0xa eax=0x07280203 edx=0x503
