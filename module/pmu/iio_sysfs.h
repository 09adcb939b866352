/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_IIO_SYSFS_H
#define IIO_CUSTOM_IIO_SYSFS_H

#include <linux/sysfs.h>

const struct attribute_group **iio_custom_iio_groups_create(void);
void iio_custom_iio_groups_destroy(const struct attribute_group **groups);

#endif /* IIO_CUSTOM_IIO_SYSFS_H */
