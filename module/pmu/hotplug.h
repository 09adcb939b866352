/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_HOTPLUG_H
#define IIO_CUSTOM_HOTPLUG_H

#include "pmu.h"

int iio_custom_hotplug_init(void);
void iio_custom_hotplug_exit(void);
void iio_custom_hotplug_lock(void);
void iio_custom_hotplug_unlock(void);
int iio_custom_pick_cpu(unsigned int cpu, int except);

int iio_custom_hotplug_add(struct iio_custom_pmu *pmu);
void iio_custom_hotplug_remove(struct iio_custom_pmu *pmu);
void iio_custom_pmu_pause(struct iio_custom_pmu *pmu);
void iio_custom_pmu_resume(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_HOTPLUG_H */
