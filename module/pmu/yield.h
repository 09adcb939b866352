/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_YIELD_H
#define IIO_CUSTOM_YIELD_H

#include "sched/state.h"

void iio_custom_yield_attach(struct iio_custom_die *die);
void iio_custom_yield_detach(struct iio_custom_die *die);
void iio_custom_yield_restore(struct iio_custom_die *die);

#endif /* IIO_CUSTOM_YIELD_H */
