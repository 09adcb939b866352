// SPDX-License-Identifier: GPL-2.0
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "cpus.h"

#define ID_PATTERN \
	"^(GenuineIntel-)?([0-9]{1,2})-(0x)?([0-9a-f]{1,2})(-([0-9a-f]|\\[[0-9a-f]{1,16}\\]))?$"

enum { ID_FAMILY = 2, ID_MODEL = 4, ID_STEPPINGS = 6, ID_GROUPS };

static struct cpu *find(const struct cpus *cpus, struct cpu cpu)
{
	for (size_t i = 0; i < cpus->count; i++) {
		if (cpus->list[i].family == cpu.family && cpus->list[i].model == cpu.model)
			return &cpus->list[i];
	}
	return NULL;
}

void cpus_add(struct cpus *cpus, struct cpu cpu)
{
	struct cpu *known = find(cpus, cpu);

	if (known) {
		known->steppings |= cpu.steppings;
	} else if (cpu.steppings) {
		cpus->list = grow(cpus->list, cpus->count, sizeof(cpu));
		cpus->list[cpus->count++] = cpu;
	}
}

void cpus_add_all(struct cpus *cpus, const struct cpus *more)
{
	for (size_t i = 0; i < more->count; i++)
		cpus_add(cpus, more->list[i]);
}

void cpus_parse(struct cpus *cpus, const struct place *place, const char *id)
{
	regmatch_t groups[ID_GROUPS];
	static regex_t pattern;
	struct cpu cpu = { };

	if (!pattern.re_nsub && regcomp(&pattern, ID_PATTERN, REG_EXTENDED | REG_ICASE))
		fail(place, "out of memory");
	if (regexec(&pattern, id, ID_GROUPS, groups, 0))
		fail(place, "'%.60s' is no CPU: give a decimal family and a hex model, as in 6-6a",
		     id);

	cpu.family = strtoul(id + groups[ID_FAMILY].rm_so, NULL, 10);
	cpu.model = strtoul(id + groups[ID_MODEL].rm_so, NULL, 16);
	if (cpu.family >= CPU_FAMILIES)
		fail(place, "'%s' is no CPU: the family is above %d", id, CPU_FAMILIES - 1);

	for (int i = groups[ID_STEPPINGS].rm_so; i < groups[ID_STEPPINGS].rm_eo; i++) {
		if (!strchr("[]", id[i]))
			cpu.steppings |= 1 << strtoul((char []){ id[i], '\0' }, NULL, 16);
	}
	cpu.steppings = cpu.steppings ?: ALL_STEPPINGS;
	cpus_add(cpus, cpu);
}

static struct cpus filter(const struct cpus *cpus, const struct cpus *other, unsigned int invert)
{
	struct cpus result = { };

	for (size_t i = 0; i < cpus->count; i++) {
		struct cpu cpu = cpus->list[i];
		const struct cpu *match = find(other, cpu);

		cpu.steppings &= (match ? match->steppings : 0) ^ invert;
		cpus_add(&result, cpu);
	}
	return result;
}

struct cpus cpus_within(const struct cpus *cpus, const struct cpus *other)
{
	return filter(cpus, other, 0);
}

struct cpus cpus_outside(const struct cpus *cpus, const struct cpus *other)
{
	return filter(cpus, other, ALL_STEPPINGS);
}

void cpus_print(FILE *file, const struct cpus *cpus)
{
	for (size_t i = 0; i < cpus->count; i++) {
		const struct cpu *cpu = &cpus->list[i];

		fprintf(file, " %u-%x", cpu->family, cpu->model);
		if (cpu->steppings == ALL_STEPPINGS)
			continue;
		fputs("-[", file);
		for (int stepping = 0; stepping < CPU_STEPPINGS; stepping++) {
			if (cpu->steppings >> stepping & 1)
				fprintf(file, "%x", stepping);
		}
		fputc(']', file);
	}
}
