/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the traffic of the selected ports. */
#ifndef METER_H
#define METER_H

#include "counter.h"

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

/* After a sample: catches up with devices, CPUs and the map. Totals may start anew. */
void meter_follow_hotplug(struct meter *meter);

/* Moves the process to the CPU where a sample costs least, if it may run there. */
void meter_move_close(const struct meter *meter);

#endif /* METER_H */
