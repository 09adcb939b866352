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

enum direction { IB_WRITE, IB_READ, OB_WRITE, OB_READ, NR_DIRECTIONS };

#define ALL_DIRECTIONS ((1U << NR_DIRECTIONS) - 1)

extern const char *const direction_names[NR_DIRECTIONS];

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

/* The event that counts @direction everywhere, and its bytes per count */
struct perf_event_attr pmu_event(enum direction direction);
double pmu_scale(enum direction direction);

/* Narrows @attr to the parts in @parts of one box; 0 means all its parts. */
void pmu_select_parts(struct perf_event_attr *attr, unsigned int box, __u64 parts);
unsigned int pmu_nr_parts(void);

/* The CPU that reads a box; -1 if no CPU of its die is online */
int pmu_cpu(unsigned int die, unsigned int box);
void pmu_forget_cpus(void);

/*
 * Opens a member of the group of @leader or, given -1, a disabled leader. Returns -1 and sets
 * errno if the PMU refuses the event; exits if the process may not count at all.
 */
int pmu_open(struct perf_event_attr *attr, int cpu, int leader);
void pmu_enable(int leader);

#endif /* PMU_H */
