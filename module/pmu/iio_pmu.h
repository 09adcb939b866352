/* SPDX-License-Identifier: GPL-2.0 */
/* The iio_custom PMU */
#ifndef IIO_CUSTOM_IIO_PMU_H
#define IIO_CUSTOM_IIO_PMU_H

#include "pmu.h"

/* iio_pmu.c */
struct iio_custom_pmu *iio_custom_iio_pmu_create(struct device *parent);
void iio_custom_iio_pmu_destroy(struct iio_custom_pmu *pmu);

/* iio_select.c */
struct iio_custom_setting iio_custom_iio_setting(u8 event, u8 umask, u8 parts);
int iio_custom_iio_select(const struct perf_event_attr *attr,
			  struct iio_custom_selection *selection);

/* iio_sysfs.c */
const struct attribute_group **iio_custom_iio_groups_create(void);
void iio_custom_iio_groups_destroy(const struct attribute_group **groups);

#endif /* IIO_CUSTOM_IIO_PMU_H */
