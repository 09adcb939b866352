/* SPDX-License-Identifier: GPL-2.0 */
/* Reading an IIO counter. A sample inlines it: for an event of one stack, a call costs as much. */
#ifndef IIO_CUSTOM_IIO_BOX_H
#define IIO_CUSTOM_IIO_BOX_H

#include "guard.h"

/* A step that goes forwards and is too short to need a second look */
#define IIO_CUSTOM_PLAIN_STEP	S32_MAX

static __always_inline void iio_custom_counter_read(struct iio_custom_counter *counter, u64 now)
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
	if (likely(step <= IIO_CUSTOM_PLAIN_STEP))
		counter->total += step;
	else
		iio_custom_guard_long_step(counter, step);

	/* The control is read after the counter, so that it vouches for the value. */
	if (now >= box->trusted_until)
		iio_custom_guard_check_one(box, now);
}

#endif /* IIO_CUSTOM_IIO_BOX_H */
