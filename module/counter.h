/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a counter: the cost of a sample is spent here, once for each box. */
#ifndef IIO_CUSTOM_COUNTER_H
#define IIO_CUSTOM_COUNTER_H

#include "guard.h"

/* Brings a running counter's total up to @now, reading it once however many share it. */
static __always_inline void iio_custom_counter_update(struct iio_custom_counter *counter, u64 now)
{
	struct perf_event *inner = counter->inner;
	struct iio_custom_box *box = counter->box;
	u64 previous = counter->raw;

	if (counter->stamp == now)
		return;
	counter->stamp = now;

	if (!box->registers) {
		inner->pmu->read(inner);
		counter->total = local64_read(&inner->count);
		return;
	}
	if (unlikely(iio_custom_counter_moved(counter))) {
		iio_custom_guard_follow(counter);
		return;
	}

	counter->raw = native_rdmsrq(inner->hw.event_base);
	iio_custom_guard_add(counter, (counter->raw - previous) & box->range);

	/* After the counter, so that a sound control vouches for the value. */
	if (now - box->checked_at >= IIO_CUSTOM_TRUST_NS)
		iio_custom_guard_check_one(box, now);
}

#endif /* IIO_CUSTOM_COUNTER_H */
