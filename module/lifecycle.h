/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_LIFECYCLE_H
#define IIO_CUSTOM_LIFECYCLE_H

int iio_custom_lifecycle_init(void);
void iio_custom_lifecycle_exit(void);

#endif /* IIO_CUSTOM_LIFECYCLE_H */
