/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_LOCATE_H
#define IIO_CUSTOM_LOCATE_H

#include "topology/topology.h"

struct iio_custom_pmu;

int iio_custom_locate(struct iio_custom_pmu *pmu, struct pci_dev *port, bool on_any_die,
		      struct iio_custom_port *place);

#endif /* IIO_CUSTOM_LOCATE_H */
