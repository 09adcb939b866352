/* SPDX-License-Identifier: GPL-2.0 */
/* The iio_custom PMU as sysfs describes it, and perf_event_open() */
#ifndef PMU_H
#define PMU_H

#include <iio_custom.h>
#include <linux/perf_event.h>

#include "util.h"

#define ALL_PMUS_DIR	"/sys/bus/event_source/devices"
#define PMU_DIR		ALL_PMUS_DIR "/" IIO_CUSTOM_PMU_NAME
#define MODULE_DIR	"/sys/module/iio_custom"

/* An event of the events/ directory of one of the module's PMUs */
struct alias {
	char *name;
	unsigned int type;
	__u64 configs[3];
	double scale;
	char *unit;			/* NULL if it has none */
	bool is_bytes;

	/* The planner's: aliases of one pool compete for its @room counters on each box. */
	const struct alias *pool;
	unsigned int room;

	struct alias *next;
};

/* What an event selects: the port of @bdf or, if that is 0, the whole box */
struct place {
	unsigned int die, box;
	__u64 bdf;
};

/* What read() gives for a group that pmu_open() made */
struct group_values {
	__u64 count;
	__u64 enabled;
	__u64 running;
	__u64 values[];
};

/* Each exits with advice if what it names is missing. */
void require_module(void);
void require_pmu(void);

/* NULL if this CPU has no such event */
struct alias *pmu_find_alias(const char *name);

/* The same on the PMU called @pmu, which may be missing too */
struct alias *pmu_find_alias_on(const char *pmu, const char *name);

/* For an event that every CPU has */
struct alias *pmu_alias(const char *name);

/* The event on all the boxes of a die, and on one place */
struct perf_event_attr pmu_die_event(const struct alias *alias);
struct perf_event_attr pmu_event(const struct alias *alias, struct place place);

/* Narrows the event of a box to the parts in @parts; 0 means all its parts. */
void pmu_select_parts(struct perf_event_attr *attr, __u64 parts);
unsigned int pmu_nr_parts(void);

/* The CPU that reads a place; -1 if no CPU of its die is online */
int pmu_cpu(struct place place);
void pmu_forget_cpus(void);

/*
 * Opens a member of the group of @leader or, given -1, a disabled leader. Returns -1 and sets
 * errno if the PMU refuses the event; exits if the process may not count at all.
 */
int pmu_open(struct perf_event_attr *attr, int cpu, int leader);
void pmu_enable(int leader);

/* Valid until the next call; NULL if the group has lost its pin or is no longer whole */
const struct group_values *pmu_read(int leader, size_t members);

/* 0 if the PMU takes the event, else the negative errno of its refusal */
int pmu_try(const struct alias *alias, struct place place);

#endif /* PMU_H */
