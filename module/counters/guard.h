/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_GUARD_H
#define IIO_CUSTOM_GUARD_H

#include <linux/perf_event.h>
#include <asm/msr.h>

#include "box.h"
#include "iio_custom.h"
#include "topology/topology.h"

/* One sample reads a box several times; one look at its controls serves them all. */
#define IIO_CUSTOM_TRUST_NS	NSEC_PER_MSEC

static inline const struct iio_custom_layout *iio_custom_layout(void)
{
	return iio_custom_machine.platform->layout;
}

static inline bool iio_custom_control_is_busy(u64 control)
{
	u64 enable = iio_custom_layout()->enable;

	return control & IIO_CUSTOM_EVENT && (control & enable) == enable;
}

static inline bool iio_custom_counter_moved(const struct iio_custom_counter *counter)
{
	return counter->inner->hw.idx != counter->index ||
	       counter->inner->hw.last_tag != counter->tag;
}

void iio_custom_guard_start(struct iio_custom_counter *counter);
void iio_custom_guard_release(struct iio_custom_counter *counter);
void iio_custom_guard_long_step(struct iio_custom_counter *counter, s64 difference);
void iio_custom_guard_follow(struct iio_custom_counter *counter);
void iio_custom_guard_check_all(struct iio_custom_box *box, u64 now);
bool iio_custom_guard_die_is_frozen(const struct iio_custom_box *box);
void iio_custom_guard_recover(struct iio_custom_box *box, u64 now);
void iio_custom_guard_watch(struct iio_custom_box *box, u64 now);
void iio_custom_guard_forget(struct iio_custom_box *box);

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
