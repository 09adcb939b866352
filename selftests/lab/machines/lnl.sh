# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Lunar Lake: CPUs 0 and 1 are performance cores, 2 and 3 efficient ones. No IIO.
processors 0xbd 1 1 4 level=0x23
machine
uncore_msrs 0x2000 0x2fff
cpuid 7 subleaf=0 eax=1 edx=0x8000
cpuid 7 subleaf=1 eax=0x100
cpuid 0xa eax=0x0d300806 ecx=7 edx=0x8603
cpuid 0x1a cpus=0x3 eax=0x40000003
cpuid 0x1a cpus=0xc eax=0x20000003
cpuid 0x23 subleaf=0 eax=3 ebx=3
cpuid 0x23 subleaf=1 cpus=0x3 eax=0x3ff ebx=0xf
cpuid 0x23 subleaf=1 cpus=0xc eax=0xff ebx=0x77
