/* SPDX-License-Identifier: GPL-2.0 */
/* The iio_custom_<unit> PMUs. The caller serialises all calls. */
#ifndef IIO_CUSTOM_UNIT_PMU_H
#define IIO_CUSTOM_UNIT_PMU_H

struct device;

int iio_custom_unit_pmus_create(struct device *parent);
void iio_custom_unit_pmus_destroy(void);
void iio_custom_unit_pmus_pause(void);
void iio_custom_unit_pmus_resume(void);

#endif /* IIO_CUSTOM_UNIT_PMU_H */
