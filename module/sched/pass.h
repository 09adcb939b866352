/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_PASS_H
#define IIO_CUSTOM_PASS_H

#include "state.h"

/* Any change lies between these two. A pass is then due, and iio_custom_pass_finish() runs it. */
static inline void iio_custom_pass_enter(struct iio_custom_sched *sched)
{
	lockdep_assert_irqs_disabled();
	sched->busy = true;
	barrier();
	if (!sched->changed)
		iio_custom_advance_clock(sched);
	sched->changed = true;
}

static inline void iio_custom_pass_leave(struct iio_custom_sched *sched)
{
	barrier();
	sched->busy = false;
}

void iio_custom_pass_check(struct iio_custom_sched *sched, u64 boxes);
void iio_custom_pass_wake(struct iio_custom_sched *sched);
void iio_custom_pass_displace_nice(struct iio_custom_sched *sched);
void iio_custom_pass_recover(struct iio_custom_sched *sched);
void iio_custom_pass_finish(struct iio_custom_sched *sched);

struct iio_custom_die *iio_custom_die_alloc(struct pmu *pmu, unsigned int nr_boxes);
void iio_custom_die_free(struct iio_custom_die *die);
void iio_custom_die_park(struct iio_custom_die *die);
void iio_custom_die_unpark(struct iio_custom_die *die, struct iio_custom_sched *sched);

#endif /* IIO_CUSTOM_PASS_H */
