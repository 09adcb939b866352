/* SPDX-License-Identifier: GPL-2.0 */
/* Reading an IIO counter. A sample inlines it: for an event of one stack, a call costs as much. */
#ifndef IIO_CUSTOM_IIO_BOX_H
#define IIO_CUSTOM_IIO_BOX_H

#include "guard.h"

/* A step that goes forwards and is too short to need a second look */
#define IIO_CUSTOM_PLAIN_STEP	S32_MAX

/* By more than a factor of two. An overflow can only make the answer arbitrary. */
static __always_inline bool iio_custom_pace_has_changed(struct iio_custom_counter *counter,
							u64 step, u64 now)
{
	u64 span = now - counter->read_at;
	u64 pace = step * counter->span, before = counter->step * span;

	counter->read_at = now;
	counter->step = step;
	counter->span = span;
	return pace / 2 > before || before / 2 > pace;
}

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
	if (unlikely(iio_custom_pace_has_changed(counter, step, now)))
		iio_custom_guard_doubt(counter, now);
	else if (unlikely(now - box->checked_at >= IIO_CUSTOM_TRUST_NS))
		iio_custom_guard_check_next(box, now);
}

#endif /* IIO_CUSTOM_IIO_BOX_H */
