/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_DEBUGFS_H
#define IIO_CUSTOM_DEBUGFS_H

#include "pmu.h"

struct dentry *iio_custom_debugfs_init(void);
void iio_custom_debugfs_exit(void);
void iio_custom_debugfs_add(struct iio_custom_pmu *pmu);
void iio_custom_debugfs_remove(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_DEBUGFS_H */
