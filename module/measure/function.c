// SPDX-License-Identifier: GPL-2.0
/* Picks a function to read, without waking any device or waiting for one. */

#include <linux/pm_runtime.h>

#include "function.h"
#include "topology/machine.h"

/* The vendor id that a device returns while it is not ready after a reset */
#define VENDOR_NOT_READY	0x0001

struct below_search {
	struct iio_custom_function *function;
	bool saw_candidate;
};

struct beside_search {
	struct iio_custom_function *function;
	struct iio_custom_bus root_bus;
	unsigned long dies;
};

/* A device that no driver has enabled is in the state PCI_UNKNOWN on some kernels. */
static bool device_is_usable(struct pci_dev *pdev)
{
	return device_is_registered(&pdev->dev) && !pci_channel_offline(pdev) &&
	       !pdev->block_cfg_access &&
	       (pdev->current_state == PCI_D0 || pdev->current_state == PCI_UNKNOWN);
}

/* A reset, a driver's probe and a removal all hold the device's lock. */
static bool hold_device(struct iio_custom_function *function, struct pci_dev *pdev,
			unsigned int step)
{
	int active;

	if (!device_trylock(&pdev->dev))
		return false;

	/* This is negative if runtime power management is off for the device. */
	active = device_is_usable(pdev) ? pm_runtime_get_if_active(&pdev->dev) : 0;
	if (active > 0)
		function->pm_references |= BIT(step);
	if (!active)
		device_unlock(&pdev->dev);
	return active;
}

/* Lets go of the function and the devices above it, up to but not including @end. */
static void release_devices(struct iio_custom_function *function, struct pci_dev *end)
{
	struct pci_dev *pdev = function->pdev;
	unsigned int step;

	for (step = 0; pdev != end; pdev = iio_custom_device_above(pdev), step++) {
		if (function->pm_references & BIT(step))
			pm_runtime_put(&pdev->dev);
		device_unlock(&pdev->dev);
	}
	pci_dev_put(function->pdev);
}

void iio_custom_function_let_go(struct iio_custom_function *function)
{
	release_devices(function, NULL);
}

static bool function_answers(struct iio_custom_function *function)
{
	struct pci_dev *pdev = function->pdev;
	u16 power = 0;

	if (pci_read_config_dword(pdev, PCI_VENDOR_ID, &function->ids) ||
	    (u16)function->ids == U16_MAX || (u16)function->ids == VENDOR_NOT_READY)
		return false;

	/* Firmware, or a guest that owns the device, may have put it to sleep. */
	if (pdev->pm_cap)
		pci_read_config_word(pdev, pdev->pm_cap + PCI_PM_CTRL, &power);
	return !(power & PCI_PM_CTRL_STATE_MASK);
}

static bool hold_function(struct iio_custom_function *function, struct pci_dev *pdev)
{
	unsigned int step = 0;

	*function = (struct iio_custom_function){ .pdev = pci_dev_get(pdev) };
	while (pdev && hold_device(function, pdev, step++))
		pdev = iio_custom_device_above(pdev);

	if (!pdev && function_answers(function))
		return true;
	release_devices(function, pdev);
	return false;
}

static int try_function_below(struct device *dev, void *data)
{
	struct below_search *search = data;

	if (!dev_is_pci(dev) || to_pci_dev(dev)->is_virtfn)
		return 0;
	search->saw_candidate = true;
	return hold_function(search->function, to_pci_dev(dev));
}

/* Returns -ENODEV if the port is empty, and -EAGAIN if nothing below it may be read now. */
int iio_custom_function_hold_below(struct iio_custom_function *function, struct pci_dev *port)
{
	struct below_search search = { function };

	if (device_for_each_child(&port->dev, &search, try_function_below))
		return 0;
	return search.saw_candidate ? -EAGAIN : -ENODEV;
}

static int try_function_beside(struct device *dev, void *data)
{
	struct pci_dev *pdev = to_pci_dev(dev);
	struct beside_search *search = data;

	return pdev->vendor == PCI_VENDOR_ID_INTEL && !iio_custom_device_above(pdev) &&
	       !iio_custom_same_bus(iio_custom_bus_of(pdev), search->root_bus) &&
	       (!search->dies || search->dies & iio_custom_dies_named_for(pdev)) &&
	       hold_function(search->function, pdev);
}

/* Holds one of the platform's own functions, on another root bus of @port's die. */
bool iio_custom_function_hold_beside(struct iio_custom_function *function, struct pci_dev *port)
{
	struct beside_search search = {
		function, iio_custom_root_bus_above(port), iio_custom_dies_named_for(port)
	};

	return bus_for_each_dev(&pci_bus_type, NULL, &search, try_function_beside);
}

/* Makes exactly one config read, in any context. Returns whether the function answered. */
bool iio_custom_function_read(const struct iio_custom_function *function)
{
	u32 ids;

	return !pci_read_config_dword(function->pdev, PCI_VENDOR_ID, &ids) && ids == function->ids;
}
