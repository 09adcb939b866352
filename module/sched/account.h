/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_ACCOUNT_H
#define IIO_CUSTOM_ACCOUNT_H

#include "state.h"

void iio_custom_account_join(struct iio_custom_request *request);
void iio_custom_account_begin(struct iio_custom_group *group);
void iio_custom_account_settle(struct iio_custom_group *group);
void iio_custom_account_wait(struct iio_custom_group *group);
void iio_custom_account_defer(struct iio_custom_request *request);
void iio_custom_account_leave(struct iio_custom_request *leavers);
void iio_custom_event_read(struct perf_event *event);

#endif /* IIO_CUSTOM_ACCOUNT_H */
