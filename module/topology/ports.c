// SPDX-License-Identifier: GPL-2.0
/* Answers bdf=: the box and the parts that count a PCI device, or why they are unknown. */

#include "iio_custom.h"
#include "map.h"
#include "common/refuse.h"

static int refuse_unplaced(struct pci_dev *pdev)
{
	struct iio_custom_bus bus = iio_custom_root_bus_above(pdev);
	bool has_box = iio_custom_map_stack_of_bus(bus).confidence;

	if (iio_custom_is_under_vmd(pdev))
		return iio_custom_refuse(-EOPNOTSUPP,
					 "the part of %s under VMD is unknown; see stack_map=",
					 pci_name(pdev));
	if (iio_custom_map_table_is_wrong())
		return iio_custom_refuse(-EOPNOTSUPP,
					 "the table is wrong here, and the place of %s is unknown; see stack_map=",
					 pci_name(pdev));
	if (!has_box && !iio_custom_root_of_bus(bus) && iio_custom_machine.all_roots_known)
		return iio_custom_refuse(-ENODEV, "%s is under no IIO stack", pci_name(pdev));
	return iio_custom_refuse(-EOPNOTSUPP, "the %s of %s is unknown; see stack_map=",
				 has_box ? "part" : "box", pci_name(pdev));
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
	*port = iio_custom_map_places(pdev).in_force;
	err = port->parts ? 0 : refuse_unplaced(pdev);
	pci_dev_put(pdev);
	return err;
}
