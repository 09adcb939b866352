// SPDX-License-Identifier: GPL-2.0
/* Finds the box and the parts that count a PCI device. */

#include "iio_custom.h"
#include "refuse.h"
#include "topology.h"

/* An accelerator stack puts its devices on up to this many buses above its root bus. */
#define ACCELERATOR_BUSES	3

static struct iio_custom_machine *const machine = &iio_custom_machine;

static bool device_matches(const struct iio_custom_port_rule *rule, struct pci_dev *pdev)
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

static struct iio_custom_root *root_for_rule(const struct iio_custom_port_rule *rule,
					     struct pci_dev *pdev)
{
	int reach = rule->match == IIO_CUSTOM_NEAR_DEVICE ? ACCELERATOR_BUSES : 0;
	struct iio_custom_root *root;
	int bus;

	if (rule->match == IIO_CUSTOM_SOC_DEVICE) {
		iio_custom_for_each_root(root)
			if (root->stack_id == rule->stack_id)
				return root;
		return NULL;
	}

	for (bus = pdev->bus->number; bus >= max(pdev->bus->number - reach, 0); bus--) {
		root = iio_custom_root_of_bus(pci_domain_nr(pdev->bus), bus);
		if (root)
			return root->kind == rule->kind ? root : NULL;
	}
	return NULL;
}

static bool is_mapped(struct pci_dev *pdev, struct iio_custom_port *port)
{
	u64 bdf = iio_custom_bdf(pci_domain_nr(pdev->bus), pdev->bus->number,
				 PCI_SLOT(pdev->devfn), PCI_FUNC(pdev->devfn));
	struct iio_custom_mapped_device *device;

	list_for_each_entry(device, &machine->mapped_devices, node) {
		if (device->bdf == bdf) {
			*port = device->port;
			return true;
		}
	}
	return false;
}

/* Whether the map names @pdev itself, rather than something above it. */
bool iio_custom_is_port(struct pci_dev *pdev, struct iio_custom_port *port)
{
	const struct iio_custom_port_rule *rule;

	if (is_mapped(pdev, port))
		return true;

	for (rule = machine->platform->ports; rule->parts; rule++) {
		struct iio_custom_root *root;

		root = device_matches(rule, pdev) ? root_for_rule(rule, pdev) : NULL;
		if (!root)
			continue;
		if (!root->confidence)
			return false;

		*port = (struct iio_custom_port){ root->die, root->box, rule->parts };
		if (rule->match == IIO_CUSTOM_ROOT_PORTS)
			port->parts <<= PCI_SLOT(pdev->devfn) - rule->first_slot;
		port->confidence = root->confidence == IIO_CUSTOM_ADMINISTRATOR ?
				   root->confidence : min(root->confidence, rule->confidence);
		return true;
	}
	return false;
}

static int find_port_above(struct pci_dev *pdev, struct iio_custom_port *port)
{
	struct iio_custom_root *root;
	struct pci_dev *top = pdev;
	struct device *dev;

	if (pdev->is_virtfn && iio_custom_is_port(pdev, port))
		return 0;

	/* The device tree, unlike the chain of bridges, also leads out of a VMD domain. */
	for (dev = &pci_physfn(pdev)->dev; dev; dev = dev->parent) {
		if (!dev_is_pci(dev))
			continue;
		top = to_pci_dev(dev);
		if (iio_custom_is_port(top, port))
			return 0;
	}

	if (pci_domain_nr(pdev->bus) > U16_MAX)
		return iio_custom_refuse(-EOPNOTSUPP,
					 "the part of %s under VMD is unknown; see stack_map=",
					 pci_name(pdev));
	root = iio_custom_root_of_bus(pci_domain_nr(top->bus), top->bus->number);
	if (!root && machine->all_roots_known)
		return iio_custom_refuse(-ENODEV, "%s is under no IIO stack", pci_name(pdev));
	return iio_custom_refuse(-EOPNOTSUPP, "the %s of %s is unknown; see stack_map=",
				 root && root->confidence ? "part" : "box", pci_name(pdev));
}

/* Looks the device up afresh, so one that was added after loading is found too. */
int iio_custom_port_of(u64 bdf, struct iio_custom_port *port)
{
	u32 domain = IIO_CUSTOM_GET(IIO_CUSTOM_BDF_DOMAIN, bdf);
	u8 bus = IIO_CUSTOM_GET(IIO_CUSTOM_BDF_BUS, bdf);
	u8 devfn = bdf;
	struct pci_dev *pdev;
	int err;

	pdev = pci_get_domain_bus_and_slot(domain, bus, devfn);
	if (!pdev)
		return iio_custom_refuse(-ENODEV, "no device %04x:%02x:%02x.%x", domain, bus,
					 PCI_SLOT(devfn), PCI_FUNC(devfn));
	err = find_port_above(pdev, port);
	pci_dev_put(pdev);
	return err;
}
