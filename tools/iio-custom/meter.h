/* SPDX-License-Identifier: GPL-2.0 */
/* Counts the traffic of the selected ports, while devices, CPUs and the map change. */
#ifndef METER_H
#define METER_H

#include <time.h>

#include "groups.h"
#include "track.h"

struct meter {
	struct topology *topology;
	struct selection selection;
	struct quantity *quantities;
	struct track **tracks;		/* by die, box and part; then the sums, then the absent */
	size_t nr_quantities, nr_tracks;
	struct groups groups;
	__u64 elapsed;			/* at the last sample, in nanoseconds */
	struct timespec sampled_at;	/* by the wall clock */

	/* private: */
	char *const *devices;
	bool pin;
	struct counter *counters;
	__u64 started_at, booked, retry_at;
	long uevents;
};

/*
 * Starts counting @events, as quantities_parse() reads them, on the ports of @devices, as
 * select_ports() does. If @pin, they are counted all the time, or a warning says why not.
 */
void meter_start(struct meter *meter, char *const *devices, const char *events, bool pin);
void meter_stop(struct meter *meter);

/* Exits with advice if there is nothing to count. */
void meter_require_ports(const struct meter *meter);

/* Ends an interval. Returns true if the tracks or their texts may have changed. */
bool meter_sample(struct meter *meter);

#endif /* METER_H */
