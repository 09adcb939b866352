/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_GUARD_H
#define IIO_CUSTOM_GUARD_H

#include <asm/msr.h>

#include "box.h"
#include "iio_custom.h"

/* One sample reads a box several times; one look at its controls serves them all. */
#define IIO_CUSTOM_TRUST_NS	NSEC_PER_MSEC

static inline bool iio_custom_control_is_busy(const struct iio_custom_box *box, u64 control)
{
	return control & IIO_CUSTOM_EVENT && (control & box->layout->enable) == box->layout->enable;
}

static inline bool iio_custom_counter_moved(const struct iio_custom_counter *counter)
{
	return counter->inner->hw.idx != counter->index ||
	       counter->inner->hw.last_tag != counter->tag;
}

void iio_custom_guard_start(struct iio_custom_counter *counter, u64 now);
void iio_custom_guard_release(struct iio_custom_counter *counter);
void iio_custom_guard_long_step(struct iio_custom_counter *counter, u64 step);
void iio_custom_guard_follow(struct iio_custom_counter *counter);
void iio_custom_guard_locate(struct iio_custom_box *box);
void iio_custom_guard_check_all(struct iio_custom_box *box, u64 now, bool freeze);
void iio_custom_guard_check_die(struct iio_custom_box *boxes, unsigned int count, u64 now,
				bool poll);
void iio_custom_guard_recover(struct iio_custom_box *box, u64 now);
void iio_custom_guard_watch(struct iio_custom_box *box, u64 now);
void iio_custom_guard_forget(struct iio_custom_box *box);
void iio_custom_guard_exit(void);

/* Checks one control of the box, a different one each time. A reset wipes them all. */
static __always_inline void iio_custom_guard_check_one(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	box->trusted_until = now + IIO_CUSTOM_TRUST_NS;
	do {
		counter = box->in_use[box->next_check++];
		if (!counter)
			box->next_check = 0;
	} while (!counter || !counter->running);

	if (unlikely(native_rdmsrq(counter->inner->hw.config_base) != counter->control) &&
	    !iio_custom_counter_moved(counter))
		box->fault = IIO_CUSTOM_OVERWRITTEN;
}

#endif /* IIO_CUSTOM_GUARD_H */
