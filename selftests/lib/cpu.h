/* SPDX-License-Identifier: GPL-2.0 */
/* Which Xeon this is, by CPUID rather than by asking the module */
#ifndef SELFTESTS_CPU_H
#define SELFTESTS_CPU_H

/* Bits, so that a table row can name several */
enum generation {
	SKX = 1 << 0,
	ICX = 1 << 1,	/* with Snow Ridge */
	SPR = 1 << 2,	/* with Emerald Rapids */
	GNR = 1 << 3,	/* with Sierra and Clearwater Forest */
	GRR = 1 << 4,
	ANY_XEON = SKX | ICX | SPR | GNR | GRR,
};

/* 0 on any other CPU */
enum generation cpu_generation(void);

/* How many ports a stack can have */
static inline int cpu_parts(void)
{
	return cpu_generation() == SKX ? 4 : 8;
}

#endif
