/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_TRIAL_H
#define IIO_CUSTOM_TRIAL_H

#include "box.h"

/* An empty box on which an open tries its group */
struct iio_custom_trial {
	struct iio_custom_box box;
	struct iio_custom_counter counters[IIO_CUSTOM_COUNTER_OBJECTS];
	unsigned int most_in_use;

	/* While it stands in for a real box */
	struct iio_custom_box *real;
	u8 ours;			/* the counters that we hold there, as a mask */
	unsigned int nr_ours;
};

struct iio_custom_trial *iio_custom_trial_alloc(void);
void iio_custom_trial_free(struct iio_custom_trial *trial);
void iio_custom_trial_clear(struct iio_custom_trial *trial);
bool iio_custom_trial_add(struct iio_custom_trial *trial, const struct iio_custom_setting *setting);
int iio_custom_trial_prepare(struct iio_custom_trial *trial);
int iio_custom_trial_fits(struct iio_custom_trial *trial, struct iio_custom_box *box,
			  struct perf_event *event);
bool iio_custom_trial_has_room(struct iio_custom_trial *trial, struct iio_custom_box *box);

#endif /* IIO_CUSTOM_TRIAL_H */
