/* SPDX-License-Identifier: GPL-2.0 */
/* The kinds of box */
#ifndef IIO_CUSTOM_KINDS_H
#define IIO_CUSTOM_KINDS_H

#include "box.h"

extern const struct iio_custom_box_kind iio_custom_iio_box;
extern const struct iio_custom_box_kind iio_custom_unit_box;
extern const struct iio_custom_box_kind iio_custom_pci_box;
extern const struct iio_custom_box_kind iio_custom_free_box;

#endif /* IIO_CUSTOM_KINDS_H */
