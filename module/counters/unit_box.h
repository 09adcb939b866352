/* SPDX-License-Identifier: GPL-2.0 */
/* What the kinds of box of the other uncore units share */
#ifndef IIO_CUSTOM_UNIT_BOX_H
#define IIO_CUSTOM_UNIT_BOX_H

#include "box.h"

/* Half the range of a 44-bit counter, and some 60 times what any unit counts in a second */
#define IIO_CUSTOM_RESET_STEP	BIT_ULL(43)

static inline void iio_custom_unit_take_step(struct iio_custom_counter *counter, u64 step,
					     struct iio_custom_reading *reading)
{
	if (unlikely(step >= IIO_CUSTOM_RESET_STEP))
		counter->box->fault = IIO_CUSTOM_UNRELIABLE;
	else
		counter->total += step;
	reading->sum += counter->total;
	reading->faults |= counter->box->fault;
}

int iio_custom_unit_check_group(struct iio_custom_box *box, struct iio_custom_box *trial,
				struct perf_event *event);

#endif /* IIO_CUSTOM_UNIT_BOX_H */
