/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Events written as for perf, "PMU/alias,term=value/", encoded from the PMU's
 * own sysfs files and opened on each CPU of its cpumask.
 *
 * - The PMU may be a pattern. "uncore_iio_[0-9]" opens every match and sums.
 * - "config", "config1" and "config2" are terms of every PMU.
 * - "software/config=9/" is the dummy event; it opens on the CPUs of iio_custom.
 * - A name that sysfs lacks, and a failed read or ioctl, end the program.
 */
#ifndef SELFTESTS_EVENT_H
#define SELFTESTS_EVENT_H

#include <linux/perf_event.h>

#include "sysfs.h"

#define MAX_DIES	16
#define MAX_EVENT_FDS	256
#define ALL_DIES	(-1)

enum event_flags {
	EVENT_DISABLED		= 1 << 0,
	EVENT_PINNED		= 1 << 1,
	EVENT_GROUP_READ	= 1 << 2,	/* for event_read_group() */
	EVENT_ALL_GROUP_READ	= 1 << 3,	/* its siblings too, as perf does */
};

/* Only the Nth CPU of the cpumask, which is socket N's. Siblings follow their leader. */
#define EVENT_ON_DIE(die)	(((die) + 1) << 8)

struct event {
	double scale;			/* the alias's .scale, else 1 */
	unsigned int flags;
	int nr_fds;
	struct {
		int fd, cpu, die;
	} fds[MAX_EVENT_FDS];
};

struct count {
	__u64 value;			/* raw: neither .scale nor the times are applied */
	__u64 enabled, running;
	bool lost;			/* a pinned event is in the error state */
};

bool pmu_exists(const char *pmu);
/* Returns how many CPUs the cpumask has. */
int pmu_cpus(const char *pmu, int cpus[MAX_DIES]);
/* The bits that format/@term names; @word becomes 0, 1 or 2 for config, config1, config2. */
__u64 pmu_format(const char *pmu, const char *term, int *word);

/* Fills @attr for one PMU and returns the scale. */
double event_encode(struct perf_event_attr *attr, const char *pmu, const char *terms);
/* The system call. Returns a descriptor or -errno. */
int event_open_attr(struct perf_event_attr *attr, int pid, int cpu, int group_fd);

/* These two return 0, or -errno with nothing left open. */
PRINTF(3, 4) int event_open(struct event *event, unsigned int flags, const char *format, ...);
PRINTF(3, 4) int event_open_sibling(struct event *event, const struct event *leader,
				    const char *format, ...);
/* Opens and closes; returns 0 or -errno. */
PRINTF(1, 2) int event_try(const char *format, ...);
void event_close(struct event *event);

/* Siblings count only while their leader is enabled. */
void event_enable(const struct event *event);
void event_disable(const struct event *event);
void event_reset(const struct event *event);

/* Values and times are summed over the dies. */
struct count event_read(const struct event *event);
struct count event_read_die(const struct event *event, int die);
/* One read per descriptor of an EVENT_GROUP_READ leader. Returns the group's size. */
int event_read_group(const struct event *leader, int die, struct count *counts, int max);
/* The raw value times .scale: bytes, for a data event. */
__u64 event_total(const struct event *event);

/* running / enabled, and the value scaled up by it as perf does */
double count_share(struct count count);
double count_estimate(struct count count);

#endif
