// SPDX-License-Identifier: GPL-2.0
/* A box of any other uncore unit. Only its lender knows its registers and what fits. */

#include "kinds.h"

/* Half the range of a 44-bit counter, and some 60 times what any unit counts in a second */
#define RESET_STEP	BIT_ULL(43)

static struct iio_custom_reading unit_box_read(const struct iio_custom_link *link,
					       const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		struct iio_custom_counter *counter = link->counter;
		struct perf_event *inner = counter->inner;
		u64 step;

		inner->pmu->read(inner);
		step = local64_read(&inner->count) - counter->total;
		if (unlikely(step >= RESET_STEP))
			counter->box->fault = IIO_CUSTOM_UNRELIABLE;
		else
			counter->total += step;
		reading.sum += counter->total;
		reading.faults |= counter->box->fault;
	}
	return reading;
}

/*
 * A box that was left frozen would read 0. We never call pmu_disable(), which
 * would freeze the other users too.
 */
static void unit_box_thaw(struct iio_custom_counter *counter, u64 now)
{
	struct iio_custom_box *box = counter->box;

	if (!box->nr_running)
		box->lender->pmu_enable(box->lender);
}

/* Builds a group of private events, which makes the lender run its own group check. */
static int unit_box_check_group(struct iio_custom_box *box, struct iio_custom_box *trial,
				struct perf_event *event)
{
	struct perf_event *leader = trial->in_use[0]->inner;
	struct iio_custom_counter *counter;

	/* Walking siblings asserts that the context is locked, as the real one is. */
	leader->ctx = event->group_leader->ctx;
	INIT_LIST_HEAD(&leader->sibling_list);

	iio_custom_for_each_counter(counter, trial) {
		struct perf_event *inner = counter->inner;
		int err = iio_custom_lender_init_event(box->lender, inner, event->cpu,
						       &counter->setting, leader);

		if (err)
			return err;
		inner->state = PERF_EVENT_STATE_INACTIVE;
		if (inner != leader)
			list_add_tail(&inner->sibling_list, &leader->sibling_list);
	}
	return 0;
}

const struct iio_custom_box_kind iio_custom_unit_box = {
	.counter_objects	= IIO_CUSTOM_COUNTER_OBJECTS,
	.read			= unit_box_read,
	.started		= unit_box_thaw,
	.check_group		= unit_box_check_group,
};
