/* SPDX-License-Identifier: GPL-2.0 */
/* Opens and reads the meter's counters, as the perf groups that their turns allow. */
#ifndef GROUPS_H
#define GROUPS_H

#include "counter.h"

struct groups {
	bool has_refusals;	/* of a counter whose die is online */
	bool is_broken;		/* an event has ended for good */
	struct counter *counters;
	size_t nr_counters;
	__u64 read_at;		/* when they were last read, or else started */

	/* private: */
	struct group *array;
	size_t count;
};

/* Starts @counters, which are ordered by die. One that cannot be opened reads as not counted. */
void groups_open(struct groups *groups, struct counter *counters, size_t count);
void groups_close(struct groups *groups);

/* Sets the step of every counter. */
void groups_read(struct groups *groups);

/* Moves the process to the CPU where a read costs least, if it may run there. */
void groups_move_close(const struct groups *groups);

#endif /* GROUPS_H */
