/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SELFTESTS_IMPORT_SUPPORT_H
#define SELFTESTS_IMPORT_SUPPORT_H

#include <setjmp.h>

#include "../../module/aliases/host/pack.h"
#include "../../tools/import/import.h"

/* For a test program, which includes the harness first */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 900

#define EVENTS_DIRECTORY TOP "/module/events"

struct refusal {
	jmp_buf resume;
};

/* While this is set, fail() jumps there and does not end the program. */
extern struct refusal *on_refusal;

/* The path of a file with these bytes, until the next call */
char *scratch_file(const void *bytes, size_t size);

/* What the module would see on a CPU. The table has no version if the CPU is not listed. */
struct table unpack_cpu(struct bytes catalogue, unsigned int family, unsigned int model,
			unsigned int stepping);

/* Compares all that reaches the module, and prints both events if they differ. */
bool same_event(const struct event *wanted, const struct event *got);

/* random.c: seeded by the environment's SEED, else always alike */
enum format { PERF_JSON, INTEL_JSON, NANOBENCH, PCM, TABLE, FORMATS };

unsigned int random_below(unsigned int limit);
/* ROUNDS in the environment replaces @usual. */
unsigned int rounds(unsigned int usual);
/* Events with distinct names that @format can express */
struct table random_table(enum format format, unsigned int count);

/* render.c: the table as a file, with random spacing, case, line ends and spellings */
struct bytes render(const struct table *table, enum format format);

#endif
