// SPDX-License-Identifier: GPL-2.0
/* The programmable counters of an IIO stack. We assign them, read them and guard them. */

#include "iio_box.h"
#include "kinds.h"

static struct iio_custom_reading iio_box_read(const struct iio_custom_link *link,
					      const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		iio_custom_counter_read(link->counter, now);
		reading.sum += link->counter->total;
		reading.faults |= link->counter->box->fault;
	}
	return reading;
}

const struct iio_custom_box_kind iio_custom_iio_box = {
	.counter_objects	= 2 * IIO_CUSTOM_IIO_COUNTERS,
	.lenders_are_alike	= true,
	.read			= iio_box_read,
	.started		= iio_custom_guard_start,
	.retarget		= iio_custom_guard_retarget,
	.stop			= iio_custom_guard_release,
	.locate			= iio_custom_guard_locate,
	.check			= iio_custom_guard_check_all,
	.check_die		= iio_custom_guard_check_die,
};
