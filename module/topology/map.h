/* SPDX-License-Identifier: GPL-2.0 */
/* The map in force: stack_map= beats a measurement, which beats the table. */
#ifndef IIO_CUSTOM_MAP_H
#define IIO_CUSTOM_MAP_H

#include "machine.h"

/* An item of stack_map=. With no parts in @place it names the whole bus. */
struct iio_custom_map_item {
	struct list_head node;
	struct iio_custom_bus bus;
	u8 devfn;
	struct iio_custom_port place;
};

/* With confidence UNKNOWN, the bus and the box are not known to belong together. */
struct iio_custom_stack {
	struct iio_custom_bus bus;
	u8 die;
	u8 box;
	enum iio_custom_stack_kind kind;
	enum iio_custom_confidence confidence;
};

/* What each source says about one device */
struct iio_custom_places {
	struct iio_custom_port in_force;
	struct iio_custom_port table;
	struct iio_custom_port measured;	/* at its root port */
	bool inherited;				/* @in_force is that of a device above it */
};

void iio_custom_map_swap_items(struct list_head *items);
int iio_custom_map_add_measurement(struct pci_dev *port, struct iio_custom_port place);
void iio_custom_map_clear(void);

bool iio_custom_map_wants_measurement(struct pci_dev *port);
bool iio_custom_map_table_is_wrong(void);
struct iio_custom_places iio_custom_map_places(struct pci_dev *pdev);
struct iio_custom_stack iio_custom_map_stack_of_bus(struct iio_custom_bus bus);
struct iio_custom_stack iio_custom_map_stack_of_box(unsigned int die, unsigned int box);

#endif /* IIO_CUSTOM_MAP_H */
