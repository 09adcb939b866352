// SPDX-License-Identifier: GPL-2.0
/* Holds the boxes and the root buses that the survey has found. */

#include <linux/cpu.h>
#include <linux/slab.h>

#include "machine.h"

#define MSRS_PER_SLOT	0x10

struct iio_custom_machine iio_custom_machine = {
	.roots = LIST_HEAD_INIT(iio_custom_machine.roots),
};

static struct iio_custom_machine *const machine = &iio_custom_machine;

int iio_custom_box_add(unsigned int die, unsigned int box,
		       const struct iio_custom_box_registers *registers)
{
	if (!machine->registers[die])
		machine->registers[die] = kzalloc_objs(**machine->registers, IIO_CUSTOM_MAX_BOXES);
	if (!machine->registers[die])
		return -ENOMEM;
	machine->registers[die][box] = *registers;
	machine->boxes[die] |= BIT(box);
	return 0;
}

struct iio_custom_root *iio_custom_root_add(struct iio_custom_bus bus)
{
	struct iio_custom_root *root = kzalloc_obj(*root);

	if (!root)
		return NULL;
	root->bus = bus;
	list_add_tail(&root->node, &machine->roots);
	return root;
}

void iio_custom_machine_clear(void)
{
	struct iio_custom_root *root, *next;
	unsigned int die;

	list_for_each_entry_safe(root, next, &machine->roots, node)
		kfree(root);
	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++)
		kfree(machine->registers[die]);

	memset(machine, 0, sizeof(*machine));
	INIT_LIST_HEAD(&machine->roots);
}

/* The register slot of a box that exists, or -ENOENT if its address is in none. */
int iio_custom_slot_of(unsigned int die, unsigned int box)
{
	u32 offset = machine->registers[die][box].box_control - machine->platform->first_slot_msr;

	if (machine->platform->boxes)
		return box;
	if (offset % MSRS_PER_SLOT || offset / MSRS_PER_SLOT >= IIO_CUSTOM_MAX_BOXES)
		return -ENOENT;
	return offset / MSRS_PER_SLOT;
}

/*
 * Returns -ENODEV if the node has no CPU online, and -ENOTUNIQ if it could be
 * any of several dies, as with numa=off.
 */
int iio_custom_die_of_node(int node)
{
	const struct cpumask *cpus = node < 0 ? cpu_online_mask : cpumask_of_node(node);
	int die = -ENOTUNIQ;
	unsigned int cpu;

	cpus_read_lock();
	cpu = cpumask_first(cpus);
	if (cpu >= nr_cpu_ids || iio_custom_die_of(cpu) >= IIO_CUSTOM_MAX_DIES)
		die = -ENODEV;
	else if ((node >= 0 || topology_max_packages() == 1) &&
		 cpumask_subset(cpus, topology_die_cpumask(cpu)))
		die = iio_custom_die_of(cpu);
	cpus_read_unlock();
	return die;
}

const struct iio_custom_root *iio_custom_root_of_bus(struct iio_custom_bus bus)
{
	const struct iio_custom_root *root;

	iio_custom_for_each_root(root)
		if (iio_custom_same_bus(root->bus, bus))
			return root;
	return NULL;
}

/* The device tree, unlike the chain of bridges, also leads out of a VMD domain. */
struct pci_dev *iio_custom_device_above(struct pci_dev *pdev)
{
	struct device *dev;

	for (dev = pdev->dev.parent; dev; dev = dev->parent)
		if (dev_is_pci(dev))
			return to_pci_dev(dev);
	return NULL;
}

/* For a device under VMD, this is the bus of the VMD function. */
struct iio_custom_bus iio_custom_root_bus_above(struct pci_dev *pdev)
{
	struct pci_dev *above;

	while ((above = iio_custom_device_above(pdev)))
		pdev = above;
	return iio_custom_bus_of(pdev);
}

/* A mask of the dies that the bus registers and the NUMA node give for a device; often one. */
unsigned long iio_custom_dies_named_for(struct pci_dev *pdev)
{
	struct iio_custom_bus bus = iio_custom_root_bus_above(pdev);
	const struct iio_custom_root *root = iio_custom_root_of_bus(bus);
	int die = iio_custom_die_of_node(dev_to_node(&pdev->dev));

	return (root ? BIT(root->die) : 0) | (die >= 0 ? BIT(die) : 0);
}
