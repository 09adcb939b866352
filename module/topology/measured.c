// SPDX-License-Identifier: GPL-2.0
/* Keeps the measurements, and weighs each against the others and against the table. */

#include <linux/slab.h>

#include "measured.h"

/* A chipset's ports all reach the CPU through one link. */
static bool may_have_chipset(struct iio_custom_bus bus)
{
	const struct iio_custom_root *root = iio_custom_root_of_bus(bus);

	return !bus.number || (root && root->kind == IIO_CUSTOM_DMI);
}

/* A stack has one root bus and one box, and each of the CPU's ports has a part of its own. */
static bool measurements_conflict(const struct iio_custom_measurement *a,
				  const struct iio_custom_measurement *b)
{
	bool same_box = a->place.die == b->place.die && a->place.box == b->place.box;

	if (same_box != iio_custom_same_bus(a->root_bus, b->root_bus))
		return true;
	/* One port can move in and out of a VMD domain. */
	return same_box && a->place.parts == b->place.parts && a->under_vmd == b->under_vmd &&
	       !may_have_chipset(a->root_bus);
}

static bool contradicts_table_box(const struct iio_custom_measurement *new)
{
	const struct iio_custom_root *root;

	iio_custom_for_each_root(root) {
		bool same_box = root->die == new->place.die && root->box == new->place.box;

		if (root->confidence && same_box != iio_custom_same_bus(root->bus, new->root_bus))
			return true;
	}
	return false;
}

static void compare_with_table(struct iio_custom_measurements *all, struct pci_dev *port,
			       const struct iio_custom_measurement *new)
{
	u8 parts = new->under_vmd ? 0 : iio_custom_table_entry(port).parts;
	bool wrong_part = parts && !(parts & new->place.parts);

	if (!wrong_part && !contradicts_table_box(new))
		return;
	if (!all->table_is_wrong)
		pr_notice("%s is measured at %u.%u.%lu, which contradicts the table; what is not measured is refused\n",
			  pci_name(port), new->place.die, new->place.box, __ffs(new->place.parts));
	all->table_is_wrong = true;
	all->parts_are_wrong |= wrong_part;
}

/* Takes over @new, whose place is set. */
void iio_custom_measured_add(struct iio_custom_measurements *all, struct pci_dev *port,
			     struct iio_custom_measurement *new)
{
	const struct iio_custom_measurement *old;

	new->root_bus = iio_custom_root_bus_above(port);
	new->under_vmd = iio_custom_is_under_vmd(port);
	new->port_id = pci_dev_id(port);

	list_for_each_entry(old, &all->list, node) {
		if (!measurements_conflict(old, new))
			continue;
		pr_warn("%s and a port of bus %04x:%02x cannot both be where they were measured; no measurement is used\n",
			pci_name(port), old->root_bus.segment, old->root_bus.number);
		iio_custom_measured_clear(all);
		all->discredited = true;
		break;
	}
	if (all->discredited) {
		kfree(new);
		return;
	}
	list_add_tail(&new->node, &all->list);
	compare_with_table(all, port, new);
}

struct iio_custom_port iio_custom_measured_place(const struct iio_custom_measurements *all,
						 struct pci_dev *pdev)
{
	const struct iio_custom_measurement *measurement;

	if (!iio_custom_is_root_port(pdev))
		return (struct iio_custom_port){};

	list_for_each_entry(measurement, &all->list, node)
		if (measurement->port_id == pci_dev_id(pdev) &&
		    measurement->under_vmd == iio_custom_is_under_vmd(pdev) &&
		    iio_custom_same_bus(measurement->root_bus, iio_custom_root_bus_above(pdev)))
			return measurement->place;
	return (struct iio_custom_port){};
}

void iio_custom_measured_clear(struct iio_custom_measurements *all)
{
	struct iio_custom_measurement *measurement, *next;

	list_for_each_entry_safe(measurement, next, &all->list, node)
		kfree(measurement);
	*all = (struct iio_custom_measurements){ .list = LIST_HEAD_INIT(all->list) };
}
