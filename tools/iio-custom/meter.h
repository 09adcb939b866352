/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the traffic of the selected ports. */
#ifndef METER_H
#define METER_H

#include "topology.h"

/* A stretch of time, in nanoseconds, and its traffic. Nothing is known unless it was running. */
struct reading {
	double bytes_per_second;
	__u64 enabled, running;
};

/* Batch number @batch of @batches, of which @at_once fit on the hardware */
struct turn {
	unsigned int socket, batches, at_once, batch;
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

struct meter {
	struct topology *topology;
	struct counter *counters;	/* by port, then direction */
	size_t nr_counters;

	/* private: */
	char *const *devices;
	unsigned int directions;
	struct group *groups;
	size_t nr_groups;
	struct group_values *buffer;
	long uevents;
};

/* Starts counting the ports of @devices, as select_ports() reads them; @directions is a mask. */
void meter_start(struct meter *meter, char *const *devices, unsigned int directions);
void meter_stop(struct meter *meter);
void meter_sample(struct meter *meter);

/* After a sample: catches up with devices and CPUs that came or went. Totals may start anew. */
void meter_follow_hotplug(struct meter *meter);

/* Moves the process to the CPU where a sample costs least, if it may run there. */
void meter_move_close(const struct meter *meter);

static inline double estimated_bytes(const struct reading *reading)
{
	return reading->bytes_per_second * reading->enabled / NSEC_PER_SEC;
}

static inline double counted_share(const struct reading *reading)
{
	return reading->running ? (double)reading->running / reading->enabled : 0;
}

#endif /* METER_H */
