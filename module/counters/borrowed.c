// SPDX-License-Identifier: GPL-2.0
/*
 * Counters borrowed from intel_uncore.
 *
 * That driver programs the same registers and never looks for another user, so
 * we hand private events to its own callbacks and let its allocator arbitrate.
 * perf_event_create_kernel_counter() cannot serve: it sleeps, and for a group
 * sibling it needs the context mutex that event_init() already holds.
 */

#include <linux/smp.h>

#include "guard.h"
#include "lender/find.h"
#include "source.h"

static int borrowed_take(struct iio_custom_box *box, struct perf_event *inner,
			 const struct iio_custom_setting *setting, int index, int flags)
{
	unsigned int cpu = smp_processor_id();

	/* The lender would move its user aside, perhaps to a counter that it may not use. */
	if (index >= 0 && iio_custom_lenders_have_users() &&
	    iio_custom_control_is_busy(box, native_rdmsrq(box->registers->control + index)))
		return -EBUSY;

	/* Ask each time: the lender may have freed or handed over the box since. */
	if (iio_custom_lender_init_event(box->lender, inner, cpu, setting, inner) ||
	    inner->cpu != cpu)
		return -ENODEV;

	/* The lender lacks some of Intel's constraints, but keeps a counter that is free. */
	if (index >= 0)
		inner->hw.idx = index;
	return box->lender->add(inner, flags);
}

static void borrowed_release(struct iio_custom_box *box, struct perf_event *inner)
{
	box->lender->del(inner, 0);
}

const struct iio_custom_source iio_custom_borrowed = {
	.take		= borrowed_take,
	.release	= borrowed_release,
};

static int reserved_take(struct iio_custom_box *box, struct perf_event *inner,
			 const struct iio_custom_setting *setting, int index, int flags)
{
	return borrowed_take(box, inner, setting, index, 0);
}

/* The same, but the lender keeps the event stopped and so touches no register. */
const struct iio_custom_source iio_custom_reserved = {
	.take		= reserved_take,
	.release	= borrowed_release,
};
