/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_IIO_SELECT_H
#define IIO_CUSTOM_IIO_SELECT_H

#include "pmu.h"

static inline const struct iio_custom_layout *iio_custom_layout(void)
{
	return iio_custom_machine.platform->layout;
}

struct iio_custom_setting iio_custom_iio_setting(u8 event, u8 umask, u8 parts);
int iio_custom_iio_select(const struct perf_event_attr *attr,
			  struct iio_custom_selection *selection);

#endif /* IIO_CUSTOM_IIO_SELECT_H */
