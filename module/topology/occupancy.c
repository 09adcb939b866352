// SPDX-License-Identifier: GPL-2.0
/*
 * Which stacks have no device that could move data. Samples skip their registers,
 * so a device whose place is in doubt counts as being on every stack that is.
 */

#include "map.h"
#include "occupancy.h"

/* Read from anywhere without a lock; the callers in sysfs.c exclude each other. */
enum iio_custom_occupancy iio_custom_occupancy[IIO_CUSTOM_MAX_DIES][IIO_CUSTOM_MAX_BOXES];

/* Masks of boxes, by die */
static u32 with_devices[IIO_CUSTOM_MAX_DIES];
static bool some_place_is_doubtful;

/* The CPU's own functions are on every stack, and most have nothing to do with traffic. */
static bool can_move_data(struct pci_dev *pdev)
{
	unsigned int bar;

	if (pci_is_bridge(pdev))
		return false;
	if (iio_custom_device_above(pdev))
		return true;
	for (bar = 0; bar < PCI_STD_NUM_BARS; bar++)
		if (pci_resource_flags(pdev, bar) & IORESOURCE_MEM)
			return READ_ONCE(pdev->dev.driver);
	return false;
}

/* Only what is below a port can be measured, so for the rest the table has to do. */
static bool is_sure(struct pci_dev *pdev, enum iio_custom_confidence confidence)
{
	return confidence >= (iio_custom_device_above(pdev) ? IIO_CUSTOM_CONFIRMED :
							      IIO_CUSTOM_LIKELY);
}

static bool occupy_box(unsigned int die, unsigned int box)
{
	bool is_news = !(with_devices[die] & BIT(box));

	with_devices[die] |= BIT(box);
	return is_news;
}

static bool occupy_place(struct iio_custom_port place)
{
	return place.parts && occupy_box(place.die, place.box);
}

/* Returns whether that has changed what we know. */
static bool note_device(struct pci_dev *pdev)
{
	struct iio_custom_places places;
	struct iio_custom_stack stack;
	bool is_news, is_doubtful;

	if (!can_move_data(pdev))
		return false;
	places = iio_custom_map_places(pdev);
	is_news = occupy_place(places.in_force);
	is_news |= occupy_place(places.measured);
	is_news |= occupy_place(places.table);
	if (is_sure(pdev, places.in_force.confidence))
		return is_news;

	stack = iio_custom_map_stack_of_bus(iio_custom_root_bus_above(pdev));
	is_news |= stack.confidence && occupy_box(stack.die, stack.box);
	is_doubtful = !is_sure(pdev, stack.confidence);
	is_news |= is_doubtful && !some_place_is_doubtful;
	some_place_is_doubtful |= is_doubtful;
	return is_news;
}

static enum iio_custom_occupancy occupancy_of(unsigned int die, unsigned int box)
{
	struct iio_custom_stack stack = iio_custom_map_stack_of_box(die, box);

	if (!(with_devices[die] & BIT(box)) &&
	    (!some_place_is_doubtful || stack.confidence >= IIO_CUSTOM_CONFIRMED))
		return IIO_CUSTOM_EMPTY;
	return stack.kind == IIO_CUSTOM_ACCELERATOR ? IIO_CUSTOM_ONLY_ACCELERATORS :
						      IIO_CUSTOM_OCCUPIED;
}

static void publish_occupancy(void)
{
	unsigned int die, box;

	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++)
		for (box = 0; box < IIO_CUSTOM_MAX_BOXES; box++)
			if (iio_custom_box_exists(die, box))
				WRITE_ONCE(iio_custom_occupancy[die][box], occupancy_of(die, box));
}

/* For a device that has appeared, or is about to get a driver */
void iio_custom_occupancy_add(struct pci_dev *pdev)
{
	if (note_device(pdev))
		publish_occupancy();
}

static int survey_device(struct device *dev, void *unused)
{
	note_device(to_pci_dev(dev));
	return 0;
}

/* After a change to the map. Until then, a stack that has lost its devices stays occupied. */
void iio_custom_occupancy_survey(void)
{
	memset(with_devices, 0, sizeof(with_devices));
	some_place_is_doubtful = false;
	bus_for_each_dev(&pci_bus_type, NULL, NULL, survey_device);
	publish_occupancy();
}
