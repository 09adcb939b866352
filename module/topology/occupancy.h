/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_OCCUPANCY_H
#define IIO_CUSTOM_OCCUPANCY_H

#include "topology.h"

extern enum iio_custom_occupancy iio_custom_occupancy[IIO_CUSTOM_MAX_DIES][IIO_CUSTOM_MAX_BOXES];

void iio_custom_occupancy_add(struct pci_dev *pdev);
void iio_custom_occupancy_survey(void);

#endif /* IIO_CUSTOM_OCCUPANCY_H */
