/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_IIO_PMU_H
#define IIO_CUSTOM_IIO_PMU_H

#include "pmu.h"

struct iio_custom_pmu *iio_custom_iio_pmu_create(struct device *parent);
void iio_custom_iio_pmu_destroy(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_IIO_PMU_H */
