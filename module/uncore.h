/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_UNCORE_H
#define IIO_CUSTOM_UNCORE_H

int iio_custom_uncore_init(void);
void iio_custom_uncore_exit(void);

#endif /* IIO_CUSTOM_UNCORE_H */
