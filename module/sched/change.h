/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_CHANGE_H
#define IIO_CUSTOM_CHANGE_H

#include "state.h"

void iio_custom_change_add(struct iio_custom_sched *sched, struct iio_custom_request *request);
void iio_custom_change_del(struct iio_custom_request *request);
int iio_custom_change_commit(struct iio_custom_sched *sched);
void iio_custom_change_finish(struct iio_custom_sched *sched);
void iio_custom_change_step_off(struct iio_custom_sched *sched, struct iio_custom_box *box);

#endif /* IIO_CUSTOM_CHANGE_H */
