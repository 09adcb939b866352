/* SPDX-License-Identifier: GPL-2.0 */
/* perf_event_open() returns only an errno, so the reason for a refusal goes to the log. */
#ifndef IIO_CUSTOM_REFUSE_H
#define IIO_CUSTOM_REFUSE_H

#include <linux/printk.h>

/* Gives @err. The debug log gets every reason; see iio_custom_log_refusal() for the other. */
#define iio_custom_refuse(err, why, ...)			\
({								\
	iio_custom_note_refusal(why, ##__VA_ARGS__);		\
	(err);							\
})

__printf(1, 2) void iio_custom_note_refusal(const char *why, ...);
void iio_custom_log_refusal(void);

#endif /* IIO_CUSTOM_REFUSE_H */
