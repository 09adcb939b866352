/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_GUARD_H
#define IIO_CUSTOM_GUARD_H

#include <asm/msr.h>

#include "box.h"
#include "iio_custom.h"

/* Samples a tenth of a second apart each look at a control; closer ones share the look. */
#define IIO_CUSTOM_TRUST_NS	(90 * NSEC_PER_MSEC)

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
void iio_custom_guard_retarget(struct iio_custom_counter *counter);
void iio_custom_guard_release(struct iio_custom_counter *counter);
void iio_custom_guard_long_step(struct iio_custom_counter *counter, u64 step);
void iio_custom_guard_follow(struct iio_custom_counter *counter);
void iio_custom_guard_locate(struct iio_custom_box *box);
void iio_custom_guard_check_next(struct iio_custom_box *box, u64 now);
void iio_custom_guard_doubt(struct iio_custom_counter *counter, u64 now);
void iio_custom_guard_check_all(struct iio_custom_box *box, u64 now, bool freeze);
void iio_custom_guard_check_die(struct iio_custom_box *boxes, unsigned int count, u64 now,
				bool poll);
void iio_custom_guard_recover(struct iio_custom_box *box, u64 now);
void iio_custom_guard_watch(struct iio_custom_box *box, u64 now);
void iio_custom_guard_forget(struct iio_custom_box *box);
void iio_custom_guard_exit(void);

#endif /* IIO_CUSTOM_GUARD_H */
