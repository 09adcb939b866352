/* SPDX-License-Identifier: GPL-2.0 */
/* Questions about the machine's buses and boxes, whose answers do not change after loading. */
#ifndef IIO_CUSTOM_MACHINE_H
#define IIO_CUSTOM_MACHINE_H

#include "topology.h"

/* What the platform's table says about one device */
struct iio_custom_table_entry {
	struct iio_custom_bus bus;	/* the root bus of its stack */
	u8 parts;			/* 0 if the table does not name the device */
	enum iio_custom_confidence confidence;
};

static inline struct iio_custom_bus iio_custom_bus_of(const struct pci_dev *pdev)
{
	return (struct iio_custom_bus){ pci_domain_nr(pdev->bus), pdev->bus->number };
}

static inline bool iio_custom_same_bus(struct iio_custom_bus a, struct iio_custom_bus b)
{
	return a.segment == b.segment && a.number == b.number;
}

/* ACPI's segments have 16 bits, and VMD numbers its domains above them. */
static inline bool iio_custom_is_under_vmd(const struct pci_dev *pdev)
{
	return pci_domain_nr(pdev->bus) > U16_MAX;
}

/* This includes the root ports of the chipset and of VMD domains. */
static inline bool iio_custom_is_root_port(struct pci_dev *pdev)
{
	return pci_is_bridge(pdev) && pci_is_root_bus(pdev->bus);
}

/* machine.c */
int iio_custom_box_add(unsigned int die, unsigned int box,
		       const struct iio_custom_box_registers *registers);
struct iio_custom_root *iio_custom_root_add(struct iio_custom_bus bus);
void iio_custom_machine_clear(void);
int iio_custom_slot_of(unsigned int die, unsigned int box);
int iio_custom_die_of_node(int node);
const struct iio_custom_root *iio_custom_root_of_bus(struct iio_custom_bus bus);
struct pci_dev *iio_custom_device_above(struct pci_dev *pdev);
struct iio_custom_bus iio_custom_root_bus_above(struct pci_dev *pdev);
unsigned long iio_custom_dies_named_for(struct pci_dev *pdev);

/* table.c */
struct iio_custom_table_entry iio_custom_table_entry(struct pci_dev *pdev);
struct iio_custom_port iio_custom_table_place(struct pci_dev *pdev);

#endif /* IIO_CUSTOM_MACHINE_H */
