// SPDX-License-Identifier: GPL-2.0
/* A box of any other uncore unit. Only its lender knows its registers and what fits. */

#include "kinds.h"
#include "unit_box.h"

static struct iio_custom_reading unit_box_read(const struct iio_custom_link *link,
					       const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		struct iio_custom_counter *counter = link->counter;
		struct perf_event *inner = counter->inner;

		inner->pmu->read(inner);
		iio_custom_unit_take_step(counter, local64_read(&inner->count) - counter->total,
					  &reading);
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
int iio_custom_unit_check_group(struct iio_custom_box *box, struct iio_custom_box *trial,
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
	.check_group		= iio_custom_unit_check_group,
};
