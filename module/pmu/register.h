/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_REGISTER_H
#define IIO_CUSTOM_REGISTER_H

#include "pmu.h"

extern const struct attribute_group iio_custom_cpumask_group;

int iio_custom_pmu_register(struct iio_custom_pmu *pmu, const char *name, struct device *parent);
void iio_custom_pmu_unregister(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_REGISTER_H */
