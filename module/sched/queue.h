/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Who is on the hardware now.
 *
 * The perf core stops at the first event that does not fit, so its rotation
 * would starve boxes that have room. We accept every event and take turns here.
 */
#ifndef IIO_CUSTOM_SCHED_H
#define IIO_CUSTOM_SCHED_H

#include <linux/list.h>

#include "counters/box.h"

struct iio_custom_die;

/* Boxes as a mask. Different boxes may share a bit, which only costs needless work. */
#define IIO_CUSTOM_BOX_BIT(box)	(1U << ((box)->id % 32))

/*
 * One for each CPU, used only there with interrupts off. Only that of the CPU
 * that reads the die places anything; the others are parked and just queue.
 */
struct iio_custom_sched {
	u64 now;			/* one instant for a whole pass; never repeats */
	struct iio_custom_die *die;	/* NULL while parked */
	struct list_head strict;	/* units that never take turns */
	struct list_head flexible;	/* the others, longest since their last turn first */
	u32 contended;			/* boxes that a waiting unit needs */
	u32 vacated;			/* boxes where a counter may have no user */

	struct list_head leaving;	/* removed by the core, which may add them back at once */
	bool changed;			/* a pass is due when the core is done */
	bool busy;			/* a BPF program may read from inside our own code */
	bool migrating;
	u8 group_read;
};

struct iio_custom_link {
	struct iio_custom_box *box;
	struct iio_custom_counter *counter;	/* while placed */
};

/* One perf event. The enabled events of a group form a unit, which runs whole or not at all. */
struct iio_custom_request {
	struct perf_event *event;
	struct iio_custom_die *die;
	struct list_head node;		/* in the die's list of open events */
	struct iio_custom_sched *sched;
	struct iio_custom_setting setting;
	int only_die;			/* or -1 */
	u32 boxes;

	struct iio_custom_request *head;	/* of its unit; NULL while not queued */
	struct iio_custom_request *next;	/* in its unit */
	struct list_head leaving;
	struct perf_event *leader;	/* the group as it was when this joined */
	int nr_siblings;

	/* In the head, for the unit */
	struct list_head queue;
	u64 last_turn;
	u32 unit_boxes;
	bool placed;
	bool strict;
	bool real;			/* it counts something on this die */
	bool spans;			/* perf adds its count to those of other dies */

	/* See account.c */
	u64 joined_at;
	u64 stamp;			/* in the head: @ran and @lost reach up to here */
	u64 sum;			/* of its counters' totals, when last looked at */
	u64 gained;
	u64 ran;
	u64 lost;
	u64 running;
	bool migrated;

	/* This die's boxes come first, then the stand-ins. */
	struct iio_custom_link *stand_ins;
	unsigned int nr_local;
	unsigned int nr_links;
	struct iio_custom_link links[];
};

void iio_custom_sched_init(struct iio_custom_sched *sched);
void iio_custom_sched_join(struct iio_custom_sched *sched, struct iio_custom_request *request,
			   struct iio_custom_request *unit);
void iio_custom_sched_remove(struct iio_custom_request *request);
bool iio_custom_sched_place(struct iio_custom_request *unit);
void iio_custom_sched_take_off(struct list_head *queue, u32 boxes);
void iio_custom_sched_fill(struct iio_custom_sched *sched, u32 boxes);

/* What the scheduler needs from account.c */
void iio_custom_settle(struct iio_custom_request *unit);
void iio_custom_begin_counting(struct iio_custom_request *unit);

#endif /* IIO_CUSTOM_SCHED_H */
