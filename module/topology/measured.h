/* SPDX-License-Identifier: GPL-2.0 */
/* The measurements of root ports so far. The lock in map.c guards them. */
#ifndef IIO_CUSTOM_MEASURED_H
#define IIO_CUSTOM_MEASURED_H

#include "machine.h"

/* It outlives its port, as wiring does not change. VMD's domain numbers do, so none is kept. */
struct iio_custom_measurement {
	struct list_head node;
	struct iio_custom_bus root_bus;
	bool under_vmd;
	u16 port_id;			/* bus and devfn */
	struct iio_custom_port place;
};

struct iio_custom_measurements {
	struct list_head list;
	bool table_is_wrong;
	bool parts_are_wrong;		/* in the table, and not just its boxes */
	bool discredited;		/* two of them cannot both be true, so none is kept */
};

void iio_custom_measured_add(struct iio_custom_measurements *all, struct pci_dev *port,
			     struct iio_custom_measurement *new);
struct iio_custom_port iio_custom_measured_place(const struct iio_custom_measurements *all,
						 struct pci_dev *pdev);
void iio_custom_measured_clear(struct iio_custom_measurements *all);

#endif /* IIO_CUSTOM_MEASURED_H */
