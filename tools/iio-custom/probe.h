/* SPDX-License-Identifier: GPL-2.0 */
/* Runs a workload, and tells what events made of it. */
#ifndef PROBE_H
#define PROBE_H

#include "topology.h"
#include "workload.h"

/* An event, and the bytes that it saw above its background traffic */
struct probe {
	struct perf_event_attr attr;
	struct place place;
	double scale;
	double bytes;
	int fd;
};

struct probe probe_at(const char *event, struct place place);

/* Counts on the parts in @parts of @stack; 0 means all its parts. */
struct probe probe_of(const char *event, const struct stack *stack, __u64 parts);

/* Runs all @probes during one run of @workload. They must fit on the hardware together. */
void probes_run(const struct workload *workload, struct probe *probes, size_t count);

#endif /* PROBE_H */
