/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a counter: the cost of a sample is spent here, once for each box. */
#ifndef IIO_CUSTOM_COUNTER_H
#define IIO_CUSTOM_COUNTER_H

#include <linux/sched/clock.h>

#include "guard.h"

/* Half the range of a 44-bit counter, and some 60 times what any unit counts in a second */
#define IIO_CUSTOM_UNIT_RESET_STEP	BIT_ULL(43)

/* Forwards, and too short to need a second thought on any counter's width */
#define IIO_CUSTOM_PLAIN_STEP		S32_MAX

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

static __always_inline void iio_custom_counter_read_msr(struct iio_custom_counter *counter, u64 now)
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

	/* After the counter, so that a sound control vouches for the value. */
	if (now >= box->trusted_until)
		iio_custom_guard_check_one(box, now);
}

/* Updates a running counter once in a pass, however many share it, and notes when. */
static inline void iio_custom_counter_update(struct iio_custom_counter *counter, u64 now)
{
	if (counter->stamp == now)
		return;

	if (counter->box->registers)
		iio_custom_counter_read_msr(counter, now);
	else
		iio_custom_counter_ask_lender(counter);
	counter->stamp = now;
	counter->late = local_clock() - now;
}

#endif /* IIO_CUSTOM_COUNTER_H */
