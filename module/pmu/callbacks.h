/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_CALLBACKS_H
#define IIO_CUSTOM_CALLBACKS_H

#include "pmu.h"

int iio_custom_callbacks_init(struct iio_custom_pmu *pmu);
void iio_custom_callbacks_exit(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_CALLBACKS_H */
