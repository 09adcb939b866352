/* SPDX-License-Identifier: GPL-2.0 */
/* Measures which box and part count each root port, by reading config space below it. */
#ifndef IIO_CUSTOM_MEASURE_H
#define IIO_CUSTOM_MEASURE_H

struct iio_custom_pmu;

int iio_custom_measure_start(struct iio_custom_pmu *pmu);
void iio_custom_measure_stop(void);

#endif /* IIO_CUSTOM_MEASURE_H */
