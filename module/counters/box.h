/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A box and its counters. Everything here runs on the CPU that reads the
 * box's die, with interrupts off, so nothing is locked.
 */
#ifndef IIO_CUSTOM_BOX_H
#define IIO_CUSTOM_BOX_H

#include <linux/compiler.h>
#include <linux/types.h>

#include "platforms/platform.h"

/* Enough for a full box on its way out beside a full box on its way in */
#define IIO_CUSTOM_IIO_COUNTER_OBJECTS	(2 * IIO_CUSTOM_IIO_COUNTERS)
#define IIO_CUSTOM_COUNTER_OBJECTS	24

struct iio_custom_source;
struct perf_event;
struct pmu;

/* What a counter counts. Requests with equal settings share one counter. */
struct iio_custom_setting {
	u64 config;
	u64 config1;
	u64 config2;
	u8 allowed;			/* counters that can; 0 if the source chooses */
};

struct iio_custom_counter {
	struct iio_custom_box *box;
	struct perf_event *inner;	/* the source's state; NULL on a stand-in */
	struct iio_custom_setting setting;
	unsigned int users;		/* at 0 it runs on until it is swept or displaced */
	bool running;

	u64 total;			/* never goes backwards */
	u64 stamp;			/* the pass that last updated @total */
	s64 late;			/* how long after @stamp that pass really got to it */

	/* IIO only: the hardware as we last saw it */
	int index;
	u64 tag;			/* changes when the kernel's driver moves the counter */
	u64 raw;
	u64 control;
};

enum iio_custom_fault {
	IIO_CUSTOM_SOUND,
	IIO_CUSTOM_UNRELIABLE,		/* starting the counters anew cures it */
	IIO_CUSTOM_OVERWRITTEN,		/* another program wrote the registers */
};

struct iio_custom_box {
	u16 id;
	u8 die;
	const struct iio_custom_source *source;		/* NULL: a stand-in for another die's */
	struct pmu *lender;				/* the kernel's PMU, if borrowed */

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

	/* IIO only; see guard.c */
	const struct iio_custom_box_registers *registers;
	u64 range;			/* the largest value of a counter */
	u8 taken;			/* counters that are not ours to use */
	u8 next_check;
	u64 trusted_until;
	u64 watched_at;
	u64 controls_seen;
	u64 quiet_at;			/* nonzero while we keep off the box */
	u64 retry_at;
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

static inline bool iio_custom_same_setting(const struct iio_custom_setting *a,
					   const struct iio_custom_setting *b)
{
	return a->config == b->config && a->config1 == b->config1 && a->config2 == b->config2;
}

/* assign.c */
bool iio_custom_assign(const u8 *allowed, int *index, unsigned int count);
unsigned int iio_custom_box_wanted(struct iio_custom_box *box, u64 now,
				   struct iio_custom_counter **counters, u8 *allowed, int *index);
struct iio_custom_counter *iio_custom_box_reserve(struct iio_custom_box *box,
						  const struct iio_custom_setting *setting,
						  u64 now);

/* box.c */
int iio_custom_box_provide(struct iio_custom_box *box, unsigned int events);
void iio_custom_box_free(struct iio_custom_box *box);
bool iio_custom_box_start(struct iio_custom_box *box, u64 now);
void iio_custom_box_restore(struct iio_custom_box *box, u64 now);
void iio_custom_box_sweep(struct iio_custom_box *box);

#endif /* IIO_CUSTOM_BOX_H */
