/* SPDX-License-Identifier: GPL-2.0 */
/* A PCI function whose config space can be read without disturbing it */
#ifndef IIO_CUSTOM_FUNCTION_H
#define IIO_CUSTOM_FUNCTION_H

#include <linux/pci.h>

/* It stays awake, out of reset and in place until it is let go, as do the devices above it. */
struct iio_custom_function {
	struct pci_dev *pdev;
	u32 ids;			/* what its first register holds */
	unsigned long pm_references;	/* bit N: we hold one on the device N steps above */
};

int iio_custom_function_hold_below(struct iio_custom_function *function, struct pci_dev *port);
bool iio_custom_function_hold_beside(struct iio_custom_function *function, struct pci_dev *port);
void iio_custom_function_let_go(struct iio_custom_function *function);
bool iio_custom_function_read(const struct iio_custom_function *function);

#endif /* IIO_CUSTOM_FUNCTION_H */
