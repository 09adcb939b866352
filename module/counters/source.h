/* SPDX-License-Identifier: GPL-2.0 */
/* The sources of counters */
#ifndef IIO_CUSTOM_SOURCE_H
#define IIO_CUSTOM_SOURCE_H

#include "box.h"

extern const struct iio_custom_source iio_custom_borrowed;
extern const struct iio_custom_source iio_custom_reserved;
extern const struct iio_custom_source iio_custom_direct;
extern const struct iio_custom_source iio_custom_always_running;

#endif /* IIO_CUSTOM_SOURCE_H */
