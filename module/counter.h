/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a counter: the cost of a sample is spent here, once for each box. */
#ifndef IIO_CUSTOM_COUNTER_H
#define IIO_CUSTOM_COUNTER_H

#include <linux/sched/clock.h>

#include "guard.h"

/* Half the range of a 44-bit counter, and some 60 times what any unit counts in a second */
#define IIO_CUSTOM_UNIT_RESET_STEP	BIT_ULL(43)

static inline void iio_custom_counter_ask_lender(struct iio_custom_counter *counter)
{
	struct perf_event *inner = counter->inner;
	u64 step;

	inner->pmu->read(inner);
	step = local64_read(&inner->count) - counter->total;
	if (unlikely(step >= IIO_CUSTOM_UNIT_RESET_STEP))
		counter->box->fault = IIO_CUSTOM_UNRELIABLE;
	else
		counter->total += step;
}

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
		iio_custom_counter_ask_lender(counter);
		return;
	}
	if (unlikely(iio_custom_counter_moved(counter))) {
		iio_custom_guard_follow(counter);
		return;
	}

	counter->raw = native_rdmsrq(inner->hw.event_base);
	iio_custom_guard_add(counter, (counter->raw - previous) & box->range, counter->raw < previous);

	/* After the counter, so that a sound control vouches for the value. */
	if (now - box->checked_at >= IIO_CUSTOM_TRUST_NS)
		iio_custom_guard_check_one(box, now);
}

/* The same within a pass, which can take long enough to matter beside a turn */
static inline void iio_custom_counter_update_timed(struct iio_custom_counter *counter, u64 now)
{
	if (counter->stamp == now)
		return;
	iio_custom_counter_update(counter, now);
	counter->late = local_clock() - now;
}

#endif /* IIO_CUSTOM_COUNTER_H */
