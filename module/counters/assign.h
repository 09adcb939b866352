/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_ASSIGN_H
#define IIO_CUSTOM_ASSIGN_H

#include <linux/types.h>

bool iio_custom_assign(const u8 *allowed, int *index, unsigned int count);

#endif /* IIO_CUSTOM_ASSIGN_H */
