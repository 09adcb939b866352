/* SPDX-License-Identifier: GPL-2.0 */
/* A stand-in for the perf core: the order in which it calls one PMU, and its bookkeeping of time */
#ifndef CORE_PERF_CORE_H
#define CORE_PERF_CORE_H

struct core_times {
	u64 enabled, running;
};

extern struct perf_event_context contexts[CPUS];

/* Up to Linux 6.1, disabling an event changes its state only after the PMU is enabled again. */
void core_boot(struct pmu *pmu, bool as_linux_6_1);

/* Returns an ERR_PTR() if the PMU refuses. Software events count their running time. */
struct perf_event *core_open(const struct perf_event_attr *attr, int cpu,
			     struct perf_event *leader);
void core_close(struct perf_event *event);
void core_enable(struct perf_event *event);
void core_disable(struct perf_event *event);

/* Brings the counts up to date as read() does, and returns the times that go with them. */
struct core_times core_read(struct perf_event *event);

#endif
