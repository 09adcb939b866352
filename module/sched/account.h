/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_ACCOUNT_H
#define IIO_CUSTOM_ACCOUNT_H

#include <linux/sched/clock.h>

#include "queue.h"

static inline u64 iio_custom_advance_clock(struct iio_custom_sched *sched)
{
	u64 now = local_clock();

	sched->now = max(now, sched->now + 1);
	return sched->now;
}

void iio_custom_report_time(struct iio_custom_request *request);
void iio_custom_defer_time(struct iio_custom_request *request);
void iio_custom_report_migration(struct iio_custom_request *request, u64 now);

/* Callbacks of struct pmu */
void iio_custom_iio_event_read(struct perf_event *event);
void iio_custom_unit_event_read(struct perf_event *event);
void iio_custom_start_txn(struct pmu *pmu, unsigned int flags);
int iio_custom_commit_txn(struct pmu *pmu);
void iio_custom_cancel_txn(struct pmu *pmu);

#endif /* IIO_CUSTOM_ACCOUNT_H */
