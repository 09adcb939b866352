// SPDX-License-Identifier: GPL-2.0
/* The stack_map= parameter: the administrator's own map from buses and devices to boxes. */

#include <linux/module.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "map.h"
#include "survey_steps.h"

/* The kernel's lock for this module's parameters guards both. */
static char *stack_map;
static bool attached;			/* the boxes are known, so items can be checked */

static int reject_item(const char *text, const char *why)
{
	pr_err("stack_map: \"%s\": %s\n", text, why);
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

static int parse_item(const char *text, struct iio_custom_map_item *item)
{
	enum { SEGMENT, BUS, SLOT, FUNCTION, DIE, BOX, PART, NUMBERS };
	u32 n[NUMBERS] = {}, of_bus[4];
	bool is_bus = parse_numbers(text, ":=.", 2, of_bus);

	if (is_bus) {
		n[SEGMENT] = of_bus[0];
		n[BUS] = of_bus[1];
		n[DIE] = of_bus[2];
		n[BOX] = of_bus[3];
	} else if (!parse_numbers(text, "::.=..", 4, n)) {
		return reject_item(text, "expected SSSS:BB=DIE.BOX or SSSS:BB:DD.F=DIE.BOX.PART");
	}

	if (n[BUS] > U8_MAX || n[SLOT] > PCI_SLOT(U8_MAX) || n[FUNCTION] > PCI_FUNC(U8_MAX))
		return reject_item(text, "no such PCI address");
	if (!iio_custom_box_exists(n[DIE], n[BOX]))
		return reject_item(text, "no such die or box");
	if (n[PART] >= iio_custom_machine.platform->layout->parts)
		return reject_item(text, "no such part");

	item->bus = (struct iio_custom_bus){ n[SEGMENT], n[BUS] };
	item->devfn = PCI_DEVFN(n[SLOT], n[FUNCTION]);
	item->place = (struct iio_custom_port){
		n[DIE], n[BOX], is_bus ? 0 : BIT(n[PART]), IIO_CUSTOM_ADMINISTRATOR
	};
	return 0;
}

/* Returns NULL if both items can hold. */
static const char *items_conflict(const struct iio_custom_map_item *a,
				  const struct iio_custom_map_item *b)
{
	bool same_bus = iio_custom_same_bus(a->bus, b->bus);

	if (a->place.parts && b->place.parts)
		return same_bus && a->devfn == b->devfn ? "the device is mapped twice" : NULL;
	if (a->place.parts || b->place.parts)
		return NULL;
	if (same_bus)
		return "the bus is mapped twice";
	if (a->place.die == b->place.die && a->place.box == b->place.box)
		return "the box is mapped twice";
	return NULL;
}

static int append_item(const char *text, struct list_head *items)
{
	struct iio_custom_map_item item = {}, *other, *copy;
	int err;

	if (!*text)
		return 0;
	err = parse_item(text, &item);
	if (err)
		return err;

	list_for_each_entry(other, items, node) {
		const char *why = items_conflict(other, &item);

		if (why)
			return reject_item(text, why);
	}

	copy = kmemdup(&item, sizeof(item), GFP_KERNEL);
	if (!copy)
		return -ENOMEM;
	list_add_tail(&copy->node, items);
	return 0;
}

static void free_items(struct list_head *items)
{
	struct iio_custom_map_item *item, *next;

	list_for_each_entry_safe(item, next, items, node)
		kfree(item);
}

/* Replaces all the items in force, or none. */
static int apply_stack_map(const char *text)
{
	char *copy = kstrdup(text, GFP_KERNEL), *rest = copy;
	int err = copy ? 0 : -ENOMEM;
	LIST_HEAD(items);

	while (rest && !err)
		err = append_item(strim(strsep(&rest, ",")), &items);
	if (!err)
		iio_custom_map_swap_items(&items);
	free_items(&items);
	kfree(copy);
	return err;
}

static int stack_map_set(const char *value, const struct kernel_param *param)
{
	char *text;
	int err;

	/* While the module loads, the text waits for iio_custom_stack_map_attach(). */
	if (!attached && THIS_MODULE->state == MODULE_STATE_LIVE) {
		pr_err("stack_map: this machine has no IIO PMU\n");
		return -EINVAL;
	}
	/* It must fit in a page, with a newline, to be read back. */
	if (strlen(value) > PAGE_SIZE - 2) {
		pr_err("stack_map: longer than %lu characters\n", PAGE_SIZE - 2);
		return -EINVAL;
	}

	text = kstrdup(skip_spaces(value), GFP_KERNEL);
	if (!text)
		return -ENOMEM;
	strim(text);
	err = attached ? apply_stack_map(text) : 0;
	if (!err) {
		swap(stack_map, text);
		iio_custom_topology_refresh();
	}
	kfree(text);
	return err;
}

static int stack_map_get(char *buffer, const struct kernel_param *param)
{
	return scnprintf(buffer, PAGE_SIZE, "%s\n", stack_map ?: "");
}

static void stack_map_free(void *unused)
{
	kfree(stack_map);
}

static const struct kernel_param_ops stack_map_param_ops = {
	.set	= stack_map_set,
	.get	= stack_map_get,
	.free	= stack_map_free,
};
module_param_cb(stack_map, &stack_map_param_ops, NULL, 0644);
MODULE_PARM_DESC(stack_map, "Comma-separated SSSS:BB=DIE.BOX and SSSS:BB:DD.F=DIE.BOX.PART");

int iio_custom_stack_map_attach(void)
{
	int err;

	kernel_param_lock(THIS_MODULE);
	err = stack_map ? apply_stack_map(stack_map) : 0;
	attached = !err;
	kernel_param_unlock(THIS_MODULE);
	return err;
}

void iio_custom_stack_map_detach(void)
{
	LIST_HEAD(items);

	kernel_param_lock(THIS_MODULE);
	attached = false;
	iio_custom_map_swap_items(&items);
	kernel_param_unlock(THIS_MODULE);
	free_items(&items);
}
