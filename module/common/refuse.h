/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_REFUSE_H
#define IIO_CUSTOM_REFUSE_H

#include <linux/printk.h>

/* perf_event_open() returns only an errno, so the reason goes to the debug log. */
#define iio_custom_refuse(err, why, ...)			\
({								\
	pr_debug("refused: " why "\n", ##__VA_ARGS__);		\
	(err);							\
})

#endif /* IIO_CUSTOM_REFUSE_H */
