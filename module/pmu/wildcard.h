/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_WILDCARD_H
#define IIO_CUSTOM_WILDCARD_H

#include "pmu.h"

void iio_custom_wildcard_set_iio(struct iio_custom_pmu *pmu);
void iio_custom_wildcard_judge(struct iio_custom_request *request);

#endif /* IIO_CUSTOM_WILDCARD_H */
