// SPDX-License-Identifier: GPL-2.0
/* Decides which of stack_map=, the measurements and the table places a bus or a device. */

#include <linux/mutex.h>
#include <linux/slab.h>

#include "map.h"
#include "measured.h"

/* Guards the two below. event_init() takes it, so no lock is taken while it is held. */
static DEFINE_MUTEX(map_lock);
static LIST_HEAD(map_items);
static struct iio_custom_measurements measured = { .list = LIST_HEAD_INIT(measured.list) };

/* Puts @items in force, and hands the old ones back in their place. */
void iio_custom_map_swap_items(struct list_head *items)
{
	LIST_HEAD(old);

	mutex_lock(&map_lock);
	list_splice_init(&map_items, &old);
	list_splice_init(items, &map_items);
	mutex_unlock(&map_lock);
	list_splice(&old, items);
}

int iio_custom_map_add_measurement(struct pci_dev *port, struct iio_custom_port place)
{
	struct iio_custom_measurement *measurement = kzalloc_obj(*measurement);

	if (!measurement)
		return -ENOMEM;
	measurement->place = place;
	measurement->place.confidence = IIO_CUSTOM_MEASURED;

	mutex_lock(&map_lock);
	iio_custom_measured_add(&measured, port, measurement);
	mutex_unlock(&map_lock);
	return 0;
}

void iio_custom_map_clear(void)
{
	mutex_lock(&map_lock);
	iio_custom_measured_clear(&measured);
	mutex_unlock(&map_lock);
}

bool iio_custom_map_wants_measurement(struct pci_dev *port)
{
	bool wanted;

	mutex_lock(&map_lock);
	wanted = !measured.discredited && !iio_custom_measured_place(&measured, port).parts;
	mutex_unlock(&map_lock);
	return wanted;
}

bool iio_custom_map_table_is_wrong(void)
{
	bool wrong;

	mutex_lock(&map_lock);
	wrong = measured.table_is_wrong;
	mutex_unlock(&map_lock);
	return wrong;
}

static struct iio_custom_stack stack_at(struct iio_custom_bus bus, struct iio_custom_port place)
{
	const struct iio_custom_root *root = iio_custom_root_of_bus(bus);
	struct iio_custom_stack stack = {
		bus, place.die, place.box, IIO_CUSTOM_PCIE, place.confidence
	};

	/* A measurement cannot tell the chipset's ports on bus 0 from the CPU's. */
	if (root)
		stack.kind = root->kind;
	else if (place.confidence == IIO_CUSTOM_MEASURED && !bus.number)
		stack.kind = IIO_CUSTOM_KIND_UNKNOWN;
	return stack;
}

static struct iio_custom_port box_without_items(struct iio_custom_bus bus)
{
	const struct iio_custom_root *root = iio_custom_root_of_bus(bus);
	const struct iio_custom_measurement *measurement;

	lockdep_assert_held(&map_lock);
	list_for_each_entry(measurement, &measured.list, node)
		if (iio_custom_same_bus(measurement->root_bus, bus))
			return measurement->place;
	if (!root || measured.table_is_wrong)
		return (struct iio_custom_port){};
	return (struct iio_custom_port){ root->die, root->box, 0, root->confidence };
}

static struct iio_custom_stack stack_in_force(struct iio_custom_bus bus)
{
	struct iio_custom_port place = box_without_items(bus);
	const struct iio_custom_map_item *item;

	lockdep_assert_held(&map_lock);
	list_for_each_entry(item, &map_items, node) {
		if (item->place.parts)
			continue;
		if (iio_custom_same_bus(item->bus, bus))
			return stack_at(bus, item->place);
		/* A box counts one bus, and the administrator has given this one to another. */
		if (item->place.die == place.die && item->place.box == place.box)
			place.confidence = IIO_CUSTOM_UNKNOWN;
	}
	return stack_at(bus, place);
}

struct iio_custom_stack iio_custom_map_stack_of_bus(struct iio_custom_bus bus)
{
	struct iio_custom_stack stack;

	mutex_lock(&map_lock);
	stack = stack_in_force(bus);
	mutex_unlock(&map_lock);
	return stack;
}

/* Completes @stack if its box counts @bus. */
static void try_bus_for_stack(struct iio_custom_stack *stack, struct iio_custom_bus bus)
{
	struct iio_custom_stack found = stack_in_force(bus);

	if (found.confidence && found.die == stack->die && found.box == stack->box)
		*stack = found;
}

struct iio_custom_stack iio_custom_map_stack_of_box(unsigned int die, unsigned int box)
{
	struct iio_custom_stack stack = { .die = die, .box = box };
	const struct iio_custom_measurement *measurement;
	const struct iio_custom_map_item *item;
	const struct iio_custom_root *root;

	mutex_lock(&map_lock);
	iio_custom_for_each_root(root)
		if (root->die == die && root->box == box)
			try_bus_for_stack(&stack, root->bus);
	list_for_each_entry(measurement, &measured.list, node)
		if (measurement->place.die == die && measurement->place.box == box)
			try_bus_for_stack(&stack, measurement->root_bus);
	list_for_each_entry(item, &map_items, node)
		if (!item->place.parts)
			try_bus_for_stack(&stack, item->bus);
	mutex_unlock(&map_lock);
	return stack;
}

static struct iio_custom_port place_by_item(struct pci_dev *pdev)
{
	const struct iio_custom_map_item *item;

	lockdep_assert_held(&map_lock);
	list_for_each_entry(item, &map_items, node)
		if (item->place.parts && item->devfn == pdev->devfn &&
		    iio_custom_same_bus(item->bus, iio_custom_bus_of(pdev)))
			return item->place;
	return (struct iio_custom_port){};
}

static struct iio_custom_port place_on_stack(struct iio_custom_stack stack, u8 parts)
{
	if (!stack.confidence)
		return (struct iio_custom_port){};
	return (struct iio_custom_port){ stack.die, stack.box, parts, stack.confidence };
}

/* The part is the measured one even where stack_map= names another box for the bus. */
static struct iio_custom_port place_by_measurement(struct pci_dev *port, u8 parts)
{
	struct iio_custom_stack stack = stack_in_force(iio_custom_bus_of(port));

	if (!stack.confidence)
		stack = stack_in_force(iio_custom_root_bus_above(port));
	return place_on_stack(stack, parts);
}

/* A measured neighbour proves the box but not the part, so it lends a device nothing. */
static struct iio_custom_port place_by_table(struct pci_dev *pdev)
{
	struct iio_custom_table_entry entry = iio_custom_table_entry(pdev);
	struct iio_custom_stack stack;

	lockdep_assert_held(&map_lock);
	if (!entry.parts || measured.parts_are_wrong)
		return (struct iio_custom_port){};

	stack = stack_in_force(entry.bus);
	if (stack.confidence == IIO_CUSTOM_ADMINISTRATOR)
		return place_on_stack(stack, entry.parts);
	if (!stack.confidence || measured.table_is_wrong)
		return (struct iio_custom_port){};
	return iio_custom_table_place(pdev);
}

/* A virtual function comes after its physical one, though they have the same parent. */
static struct pci_dev *next_device_up(struct pci_dev *pdev)
{
	return pdev->is_virtfn ? pci_physfn(pdev) : iio_custom_device_above(pdev);
}

/* Sets the place in force from the best source, and returns the device that it names. */
static struct pci_dev *choose_place(struct pci_dev *pdev, struct iio_custom_places *places)
{
	struct pci_dev *at, *measured_port = NULL;

	lockdep_assert_held(&map_lock);
	for (at = pdev; at; at = next_device_up(at)) {
		places->measured = iio_custom_measured_place(&measured, at);
		if (places->measured.parts) {
			measured_port = at;
			break;
		}
	}
	for (at = pdev; at; at = next_device_up(at)) {
		places->in_force = place_by_item(at);
		if (places->in_force.parts)
			return at;
	}
	if (measured_port) {
		places->in_force = place_by_measurement(measured_port, places->measured.parts);
		return measured_port;
	}
	for (at = pdev; at; at = next_device_up(at)) {
		places->in_force = place_by_table(at);
		if (places->in_force.parts)
			return at;
	}
	return NULL;
}

struct iio_custom_places iio_custom_map_places(struct pci_dev *pdev)
{
	struct iio_custom_places places = { .table = iio_custom_table_place(pdev) };

	mutex_lock(&map_lock);
	places.inherited = choose_place(pdev, &places) != pdev && places.in_force.parts;
	mutex_unlock(&map_lock);
	return places;
}
