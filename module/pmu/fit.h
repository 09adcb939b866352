/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_FIT_H
#define IIO_CUSTOM_FIT_H

#include "pmu.h"

int iio_custom_check_fit(struct iio_custom_request *request);

#endif /* IIO_CUSTOM_FIT_H */
