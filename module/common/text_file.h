/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_TEXT_FILE_H
#define IIO_CUSTOM_TEXT_FILE_H

#include <linux/device.h>
#include <linux/list.h>

/* A sysfs file whose text never changes. kfree() frees it. */
struct iio_custom_text_file {
	struct hlist_node node;		/* for its owner's use */
	struct device_attribute attr;
	char text[];			/* the contents, then the name */
};

struct iio_custom_text_file *iio_custom_text_file_create(const char *name, const char *suffix,
							 const char *text);

#endif /* IIO_CUSTOM_TEXT_FILE_H */
