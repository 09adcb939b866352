// SPDX-License-Identifier: GPL-2.0
/* The stack_map= parameter: the administrator's own map from buses and devices to boxes. */

#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "iio_custom.h"
#include "topology.h"

static char *stack_map;
module_param(stack_map, charp, 0444);
MODULE_PARM_DESC(stack_map, "Comma-separated SSSS:BB=DIE.BOX and SSSS:BB:DD.F=DIE.BOX.PART");

static struct iio_custom_machine *const machine = &iio_custom_machine;

static int reject(const char *item, const char *why)
{
	pr_err("stack_map: \"%s\": %s\n", item, why);
	return -EINVAL;
}

/*
 * Splits @text at @separators, in their order, into exactly one more number.
 * sscanf() would let overflows and trailing text pass.
 */
static bool parse_numbers(const char *text, const char *separators, unsigned int hex_count,
			  u32 *numbers)
{
	unsigned int i;

	for (i = 0; i <= strlen(separators); i++) {
		const char *end = strchrnul(text, separators[i]);
		char digits[16];

		if (*end != separators[i] || end - text >= sizeof(digits))
			return false;
		strscpy(digits, text, end - text + 1);
		if (kstrtou32(strim(digits), i < hex_count ? 16 : 10, &numbers[i]))
			return false;
		text = end + 1;
	}
	return true;
}

static int map_bus(const char *item, u32 segment, u32 bus, u32 die, u32 box)
{
	struct iio_custom_root *root = iio_custom_root_of_bus(segment, bus);
	struct iio_custom_root *displaced = iio_custom_root_of_box(die, box);

	if (bus > U8_MAX)
		return reject(item, "no such PCI address");
	if (!iio_custom_box_exists(die, box))
		return reject(item, "no such die or box");
	if (root && root->confidence == IIO_CUSTOM_ADMINISTRATOR)
		return reject(item, "the bus is mapped twice");
	if (displaced && displaced->confidence == IIO_CUSTOM_ADMINISTRATOR)
		return reject(item, "the box is mapped twice");

	if (displaced)
		displaced->confidence = IIO_CUSTOM_UNKNOWN;
	if (!root)
		root = iio_custom_root_add(segment, bus);
	if (!root)
		return -ENOMEM;

	root->kind = root->kind ?: IIO_CUSTOM_PCIE;
	root->die = die;
	root->box = box;
	root->confidence = IIO_CUSTOM_ADMINISTRATOR;
	return 0;
}

static int map_device(const char *item, const u32 *address, u32 die, u32 box, u32 part)
{
	u64 bdf = iio_custom_bdf(address[0], address[1], address[2], address[3]);
	struct iio_custom_mapped_device *device;

	if (address[1] > U8_MAX || address[2] > PCI_SLOT(U8_MAX) || address[3] > PCI_FUNC(U8_MAX))
		return reject(item, "no such PCI address");
	if (!iio_custom_box_exists(die, box) || part >= machine->platform->layout->parts)
		return reject(item, "no such die, box or part");
	list_for_each_entry(device, &machine->mapped_devices, node)
		if (device->bdf == bdf)
			return reject(item, "the device is mapped twice");

	device = kzalloc_obj(*device);
	if (!device)
		return -ENOMEM;
	device->bdf = bdf;
	device->port = (struct iio_custom_port){ die, box, BIT(part), IIO_CUSTOM_ADMINISTRATOR };
	list_add_tail(&device->node, &machine->mapped_devices);
	return 0;
}

static int apply_item(const char *item)
{
	u32 n[7];

	if (!*item)
		return 0;
	if (parse_numbers(item, ":=.", 2, n))
		return map_bus(item, n[0], n[1], n[2], n[3]);
	if (parse_numbers(item, "::.=..", 4, n))
		return map_device(item, n, n[4], n[5], n[6]);
	return reject(item, "expected SSSS:BB=DIE.BOX or SSSS:BB:DD.F=DIE.BOX.PART");
}

int iio_custom_apply_stack_map(void)
{
	char *copy, *rest;
	int err = 0;

	if (!stack_map)
		return 0;
	copy = kstrdup(stack_map, GFP_KERNEL);
	if (!copy)
		return -ENOMEM;

	for (rest = copy; rest && !err;)
		err = apply_item(strim(strsep(&rest, ",")));
	kfree(copy);
	return err;
}
