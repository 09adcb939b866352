/* SPDX-License-Identifier: GPL-2.0 */
/* The per-port figures that all tools are asked for, and how their answers are scored */
#ifndef BENCH_PORTS_H
#define BENCH_PORTS_H

#include "cost.h"
#include "monitor.h"

#define MAX_PORTS	MAX_DRIVES
/* Answers are scored over this many intervals of a second, which is pcm-iio's default. */
#define INTERVALS	10

enum layout {
	OCCUPIED,	/* the port of each drive */
	SPLIT,		/* the first drive's slot, split in four */
	LAYOUTS
};

struct ports {
	const char *name;
	int count;
	struct lab_event at[MAX_PORTS];
};

struct ports ports_of(enum layout layout);
struct lab_event port_event(struct lab_event port, int kind);
/* The least share of time, in percent, that the counters allow each figure */
double ports_share_limit(const struct ports *ports);

/* Bursts of 1 to 20 ms, 5 to 80 ms apart, with another rhythm for each figure */
void ports_start_bursts(const struct ports *ports);
/* How far @estimate is from @truth, in percent */
double error_of(double estimate, double truth);

#endif
