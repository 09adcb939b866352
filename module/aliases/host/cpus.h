/* SPDX-License-Identifier: GPL-2.0 */
/* Sets of CPUs, written as perf writes them: 6-6a, 6-55-7, 6-55-[01234]. */
#ifndef IIO_CUSTOM_CPUS_H
#define IIO_CUSTOM_CPUS_H

#include "text.h"

#define CPU_FAMILIES	32
#define CPU_MODELS	256
#define CPU_STEPPINGS	16
#define ALL_STEPPINGS	0xffff

struct cpu {
	unsigned int family;
	unsigned int model;
	unsigned int steppings;
};

struct cpus {
	struct cpu *list;
	size_t count;
};

void cpus_add(struct cpus *cpus, struct cpu cpu);
void cpus_add_all(struct cpus *cpus, const struct cpus *more);
void cpus_parse(struct cpus *cpus, const struct place *place, const char *id);
struct cpus cpus_within(const struct cpus *cpus, const struct cpus *other);
struct cpus cpus_outside(const struct cpus *cpus, const struct cpus *other);
void cpus_print(FILE *file, const struct cpus *cpus);

#endif /* IIO_CUSTOM_CPUS_H */
