/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A box and its counters. Except where it says otherwise, everything in this
 * folder runs on the CPU that reads the box's die, with interrupts off, so
 * nothing is locked.
 */
#ifndef IIO_CUSTOM_BOX_H
#define IIO_CUSTOM_BOX_H

#include <linux/perf_event.h>

#include "lender/ask.h"
#include "platforms/platform.h"

/* The most counter objects that any kind of box needs */
#define IIO_CUSTOM_COUNTER_OBJECTS	24

struct iio_custom_box;
struct pci_dev;

struct iio_custom_counter {
	struct iio_custom_box *box;
	struct perf_event *inner;	/* where the source keeps its state */
	struct iio_custom_setting setting;
	unsigned int users;		/* at 0 it runs on until it is swept or displaced */
	bool running;

	u64 total;			/* never goes backwards */
	u64 stamp;			/* the pass that last updated @total */
	s64 late;			/* how long after @stamp that pass really got to it */
	u64 started_at;
	u64 first_total;		/* at that time */
	u64 dormant_total;		/* the same, after a poll; until then U64_MAX */

	/* The hardware as we last saw it, where we read the registers ourselves */
	int index;
	u64 tag;			/* changes when the lender moves the counter */
	u64 raw;
	u64 read_at;
	u64 step;			/* to @raw, from the read before */
	u64 span;			/* the time between those */
	u64 control;
};

/* One of the counts that an event adds up */
struct iio_custom_link {
	struct iio_custom_box *box;
	const struct iio_custom_setting *setting;
	struct iio_custom_counter *counter;	/* while the event is on the hardware */
};

struct iio_custom_reading {
	u64 sum;			/* of the counters' totals */
	unsigned int faults;		/* nonzero if one of their boxes has a fault */
};

/* What differs between kinds of box. Only @read is required. */
struct iio_custom_box_kind {
	/* Enough for a full box on its way out beside a full box on its way in */
	unsigned int counter_objects;
	/* A setting that one lender accepts is accepted by all, and none ever goes. */
	bool lenders_are_alike;

	/* Updates the counters from @link up to @end. A sample spends most of its time here. */
	struct iio_custom_reading (*read)(const struct iio_custom_link *link,
					  const struct iio_custom_link *end, u64 now);
	/* Called once the source has started @counter. */
	void (*started)(struct iio_custom_counter *counter, u64 now);
	/* Starts @counter on the hardware counter that its inner event holds already. */
	void (*retarget)(struct iio_custom_counter *counter);
	/* Gives @counter back in place of the source's release(). */
	void (*stop)(struct iio_custom_counter *counter);
	/* Catches up with the counters that the lender has moved. */
	void (*locate)(struct iio_custom_box *box);
	/* Sets box->fault if another program has written a control or, if @freeze, frozen it. */
	void (*check)(struct iio_custom_box *box, u64 now, bool freeze);
	/* The same for the registers that the @count boxes of a die share */
	void (*check_die)(struct iio_custom_box *boxes, unsigned int count, u64 now, bool poll);
	/* At open, on any CPU: whether the counters reserved on @trial fit an empty @box. */
	int (*check_group)(struct iio_custom_box *box, struct iio_custom_box *trial,
			   struct perf_event *event);
	/* Called before @box is freed. */
	void (*exit)(struct iio_custom_box *box);
};

/*
 * Where counters come from. A source keeps a counter's state in a private perf
 * event. On an IIO box it leaves the counter's number in hw.idx, its MSRs in
 * hw.config_base and hw.event_base, and its first value in hw.prev_count.
 */
struct iio_custom_source {
	/*
	 * Takes a counter, number @index if possible (-1: any), or fails because
	 * other users have it. Without PERF_EF_START in @flags it writes nothing.
	 */
	int (*take)(struct iio_custom_box *box, struct perf_event *inner,
		    const struct iio_custom_setting *setting, int index, int flags);
	void (*release)(struct iio_custom_box *box, struct perf_event *inner);
};

enum iio_custom_fault {
	IIO_CUSTOM_SOUND,
	IIO_CUSTOM_UNRELIABLE,		/* starting the counters anew cures it */
	IIO_CUSTOM_OVERWRITTEN,		/* another program wrote the registers */
};

/* In a mask of boxes. Boxes that share a bit only cause each other needless work. */
#define IIO_CUSTOM_BOX_BIT(id)	BIT_ULL((id) % 64)
#define IIO_CUSTOM_ALL_BOXES	U64_MAX

struct iio_custom_box {
	u16 id;
	u8 die;
	u64 bit;
	const struct iio_custom_box_kind *kind;
	const struct iio_custom_source *source;
	struct pmu *lender;		/* the kernel's PMU, if the source borrows */

	/* An open on any CPU may add to these, under the die's open_lock. */
	unsigned int nr_counters;
	struct iio_custom_counter *counters[IIO_CUSTOM_COUNTER_OBJECTS + 1];

	/* The first of them: those reserved since the die was last idle. Both lists end at NULL. */
	unsigned int nr_in_use;
	unsigned int nr_running;
	struct iio_custom_counter *in_use[IIO_CUSTOM_COUNTER_OBJECTS + 1];

	/* What the source turned down at @refused_at; not asked for again in that pass */
	u64 refused_at;
	u8 refused;
	u8 refusals;

	enum iio_custom_fault fault;	/* voids what was counted since the last update */
	u8 taken;			/* counters that are not ours to use */
	const enum iio_custom_occupancy *occupancy;	/* of its stack, now; or NULL */

	/* IIO only; see guard.c */
	const struct iio_custom_layout *layout;
	const struct iio_custom_constraint *constraints;
	const struct iio_custom_box_registers *registers;
	u64 range;			/* the largest value of a counter */
	u64 readable;			/* the bits of a control that are known to read back */
	bool thawed;
	u8 next_check;
	u64 checked_at;
	u64 watched_at;
	u64 controls_seen;
	u64 quiet_at;			/* nonzero while we keep off the box */
	u64 retry_at;

	/* Free-running counters only, with @layout and @range */
	const struct iio_custom_free_running *free_running;
	u32 first_free_msr;

	/* See pci_box.c */
	struct pci_dev *function;	/* with a reference held */
	u16 control_offset;		/* of the box's own control */
};

#define iio_custom_for_each_counter(counter, box)					\
	for (struct iio_custom_counter **slot__ = (box)->in_use; (counter = *slot__); slot__++)

/* Call only when no counter of the box runs or has users. */
static inline void iio_custom_box_rest(struct iio_custom_box *box)
{
	box->nr_in_use = 0;
	box->in_use[0] = NULL;
	box->next_check = 0;
}

/* Whether a sample may take the counter's total as it stands. The polls still read it. */
static inline bool iio_custom_counter_is_dormant(const struct iio_custom_counter *counter)
{
	return counter->total == counter->dormant_total &&
	       READ_ONCE(*counter->box->occupancy) == IIO_CUSTOM_EMPTY;
}

int iio_custom_box_provide(struct iio_custom_box *box, unsigned int settings);
void iio_custom_box_free(struct iio_custom_box *box);
struct iio_custom_counter *iio_custom_box_reserve(struct iio_custom_box *box,
						  const struct iio_custom_setting *setting,
						  u64 now);
bool iio_custom_box_start(struct iio_custom_box *box, u64 now);
void iio_custom_box_restore(struct iio_custom_box *box, u64 now);
void iio_custom_box_sweep(struct iio_custom_box *box);
void iio_custom_counter_update(struct iio_custom_counter *counter, u64 now);

#endif /* IIO_CUSTOM_BOX_H */
