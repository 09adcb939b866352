/* SPDX-License-Identifier: GPL-2.0 */
/* One perf event of the meter, and what it has counted */
#ifndef COUNTER_H
#define COUNTER_H

#include "topology.h"

/* A stretch of time, in nanoseconds, and its traffic. Nothing is known unless it was running. */
struct reading {
	double bytes_per_second;
	__u64 enabled, running;
};

/* Batch number @batch of @batches, of which @at_once fit on the hardware */
struct turn {
	unsigned int die, batches, at_once, batch;
};

/* One direction of one port */
struct counter {
	const struct port *port;
	enum direction direction;
	struct reading last;		/* between the last two samples */
	struct reading total;

	/* private: */
	struct turn turn;
	struct counter *next;		/* in its group */
	int fd;
	double scale;
	__u64 value;
	__u64 known;			/* the intervals in which it ran, together */
};

static inline double estimated_bytes(const struct reading *reading)
{
	return reading->bytes_per_second * reading->enabled / NSEC_PER_SEC;
}

static inline double counted_share(const struct reading *reading)
{
	return reading->running ? (double)reading->running / reading->enabled : 0;
}

#endif /* COUNTER_H */
