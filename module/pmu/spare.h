/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Idle IIO counters, lent for the length of one call.
 *
 * The kernel's allocator and our scheduler run only on the CPU that reads the
 * die. While that CPU has interrupts off, neither can miss a counter.
 */
#ifndef IIO_CUSTOM_SPARE_H
#define IIO_CUSTOM_SPARE_H

#include <linux/types.h>

struct iio_custom_pmu;
struct iio_custom_spares;

int iio_custom_with_spares(struct iio_custom_pmu *pmu, unsigned int die,
			   void (*fn)(struct iio_custom_spares *spares, void *data), void *data);
bool iio_custom_spare_start(struct iio_custom_spares *spares, unsigned int box, u8 event, u8 umask,
			    u8 parts);
s64 iio_custom_spare_read(struct iio_custom_spares *spares, unsigned int box);

#endif /* IIO_CUSTOM_SPARE_H */
