/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_OPEN_H
#define IIO_CUSTOM_OPEN_H

#include "pmu.h"

int iio_custom_event_init(struct perf_event *event);
unsigned int iio_custom_events_on(struct iio_custom_die *die, int cpu);

#endif /* IIO_CUSTOM_OPEN_H */
