// SPDX-License-Identifier: GPL-2.0
#include <cpuid.h>

#include "cpu.h"

enum generation cpu_generation(void)
{
	unsigned int signature, unused;

	__cpuid(1, signature, unused, unused, unused);
	if ((signature >> 8 & 0xf) != 6)
		return 0;

	switch ((signature >> 12 & 0xf0) | (signature >> 4 & 0xf)) {
	case 0x55:
		return SKX;
	case 0x6a: case 0x6c: case 0x86:
		return ICX;
	case 0x8f: case 0xcf:
		return SPR;
	case 0xad: case 0xae: case 0xaf: case 0xdd:
		return GNR;
	case 0xb6:
		return GRR;
	}
	return 0;
}
