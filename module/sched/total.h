/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_TOTAL_H
#define IIO_CUSTOM_TOTAL_H

#include <linux/atomic.h>

#include "state.h"

/* What one die tells the others. Only that die writes it. */
struct iio_custom_part {
	/* Twice the time that it has not counted; while it waits, less the clock and plus 1 */
	s64 missed;
	u64 reported_at;
	u64 empty_from;			/* that report had no running time from here on */
	bool has_run;			/* since that report */
};

/* The events that one process opened alike, one on each die */
struct iio_custom_total {
	atomic_t changes;		/* to any part's @missed */
	unsigned int nr_parts;		/* opened or not */
	u64 *seen;			/* [a][b]: what b had missed at a's last report */

	/* Under the lock in total.c */
	struct list_head node;
	const struct pmu *pmu;
	const void *owner;
	struct iio_custom_selection selection;
	bool pinned;
	u64 dies;
	unsigned int nr_open;

	struct iio_custom_part parts[];
};

/* To any total. While it stands still, a read need not look at its own. */
extern atomic_t iio_custom_changes_to_totals;

/* Whether any die has missed something since @request was last reported */
static inline bool iio_custom_total_is_uneven(const struct iio_custom_request *request)
{
	return request->total && atomic_read(&request->total->changes) != request->changes_seen;
}

int iio_custom_total_open(struct iio_custom_request *request, unsigned int nr_dies);
void iio_custom_total_close(struct iio_custom_request *request);
void iio_custom_total_begin(struct iio_custom_request *request, u64 now);
void iio_custom_total_wait(struct iio_custom_request *request, u64 since);
void iio_custom_total_resume(struct iio_custom_request *request, u64 now);
void iio_custom_total_lose(struct iio_custom_request *request, u64 time);
u64 iio_custom_total_missed(struct iio_custom_request *request, u64 now, bool for_reader);

#endif /* IIO_CUSTOM_TOTAL_H */
