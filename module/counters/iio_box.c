// SPDX-License-Identifier: GPL-2.0
/* The programmable counters of an IIO stack. We assign them, read them and guard them. */

#include "guard.h"
#include "kinds.h"

/* A step that goes forwards and is too short to need a second look */
#define PLAIN_STEP	S32_MAX

static __always_inline void iio_counter_read(struct iio_custom_counter *counter, u64 now)
{
	struct iio_custom_box *box = counter->box;
	u64 raw, step;

	if (unlikely(iio_custom_counter_moved(counter))) {
		iio_custom_guard_follow(counter);
		return;
	}

	raw = native_rdmsrq(counter->inner->hw.event_base);
	step = raw - counter->raw;
	counter->raw = raw;
	if (likely(step <= PLAIN_STEP))
		counter->total += step;
	else
		iio_custom_guard_long_step(counter, step);

	/* The control is read after the counter, so that it vouches for the value. */
	if (now >= box->trusted_until)
		iio_custom_guard_check_one(box, now);
}

static struct iio_custom_reading iio_box_read(const struct iio_custom_link *link,
					      const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		struct iio_custom_counter *counter = link->counter;

		iio_counter_read(counter, now);
		reading.sum += counter->total;
		reading.faults |= counter->box->fault;
	}
	return reading;
}

const struct iio_custom_box_kind iio_custom_iio_box = {
	.counter_objects	= 2 * IIO_CUSTOM_IIO_COUNTERS,
	.lenders_are_alike	= true,
	.read			= iio_box_read,
	.started		= iio_custom_guard_start,
	.stop			= iio_custom_guard_release,
	.locate			= iio_custom_guard_locate,
	.check			= iio_custom_guard_check_all,
	.check_die		= iio_custom_guard_check_die,
};
