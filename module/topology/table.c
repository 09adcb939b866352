// SPDX-License-Identifier: GPL-2.0
/* Looks a PCI device up in the platform's table. */

#include "machine.h"

/* An accelerator stack puts its devices on up to this many buses above its root bus. */
#define ACCELERATOR_BUSES	3

static bool rule_matches_device(const struct iio_custom_port_rule *rule, struct pci_dev *pdev)
{
	unsigned int slot = PCI_SLOT(pdev->devfn);

	if (rule->device_id)
		return pdev->vendor == PCI_VENDOR_ID_INTEL && pdev->device == rule->device_id;
	if (rule->match == IIO_CUSTOM_ROOT_PORTS && (!pci_is_bridge(pdev) || PCI_FUNC(pdev->devfn)))
		return false;
	if (rule->match == IIO_CUSTOM_CHIPSET && (pci_domain_nr(pdev->bus) || pdev->bus->number))
		return false;
	return pci_is_root_bus(pdev->bus) && slot >= rule->first_slot && slot <= rule->last_slot;
}

/* Moves @bus from the device's own to that of its stack. */
static bool rule_matches_stack(const struct iio_custom_port_rule *rule, struct iio_custom_bus *bus)
{
	unsigned int reach = rule->kind == IIO_CUSTOM_ACCELERATOR &&
			     rule->match == IIO_CUSTOM_NEAR_DEVICE ? ACCELERATOR_BUSES : 0;
	const struct iio_custom_root *root;

	if (rule->match == IIO_CUSTOM_SOC_DEVICE) {
		iio_custom_for_each_root(root) {
			if (root->stack_id == rule->stack_id) {
				*bus = root->bus;
				return true;
			}
		}
		return false;
	}

	while (!(root = iio_custom_root_of_bus(*bus)) && reach-- && bus->number)
		bus->number--;

	/* A bus that the registers do not list gets the usual parts once stack_map= names it. */
	return rule->kind == (root ? root->kind : IIO_CUSTOM_PCIE);
}

struct iio_custom_table_entry iio_custom_table_entry(struct pci_dev *pdev)
{
	const struct iio_custom_port_rule *rule;

	for (rule = iio_custom_machine.platform->ports; rule->match; rule++) {
		struct iio_custom_table_entry entry = {
			iio_custom_bus_of(pdev), rule->parts, rule->confidence
		};

		if (!rule_matches_device(rule, pdev) || !rule_matches_stack(rule, &entry.bus))
			continue;
		if (rule->match == IIO_CUSTOM_ROOT_PORTS)
			entry.parts <<= PCI_SLOT(pdev->devfn) - rule->first_slot;
		return entry;
	}
	return (struct iio_custom_table_entry){};
}

/* Where the table alone puts @pdev itself */
struct iio_custom_port iio_custom_table_place(struct pci_dev *pdev)
{
	struct iio_custom_table_entry entry = iio_custom_table_entry(pdev);
	const struct iio_custom_root *root = entry.parts ? iio_custom_root_of_bus(entry.bus) : NULL;

	if (!root || !root->confidence)
		return (struct iio_custom_port){};
	return (struct iio_custom_port){
		root->die, root->box, entry.parts, min(root->confidence, entry.confidence)
	};
}
