/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_DOZE_H
#define IIO_CUSTOM_DOZE_H

#include "state.h"

u64 iio_custom_doze_count_turn(struct iio_custom_sched *sched);
void iio_custom_doze_begin(struct iio_custom_sched *sched, u64 boxes);
u64 iio_custom_doze_watch(struct iio_custom_sched *sched, u64 turn);
void iio_custom_doze_end(struct iio_custom_sched *sched);

#endif /* IIO_CUSTOM_DOZE_H */
