// SPDX-License-Identifier: GPL-2.0
/* Keeps the running CPU's part of the catalogue. */

#include <linux/err.h>
#include <linux/mm.h>
#include <linux/overflow.h>
#include <linux/slab.h>
#include <asm/processor.h>

#include "internal.h"

extern const u8 iio_custom_packed_start[], iio_custom_packed_end[];

/* Changes only at load and unload */
LIST_HEAD(iio_custom_units);
/* Guards each unit's "published" against readers of debugfs */
DEFINE_MUTEX(iio_custom_units_lock);

static char version[80] = "none";

static int __init keep_unit(const char *name, struct iio_custom_packed stream)
{
	size_t size = stream.end - stream.next;
	struct iio_custom_unit *unit;

	unit = kvzalloc(struct_size(unit, bytes, size + strlen(name) + 1), GFP_KERNEL);
	if (!unit)
		return -ENOMEM;

	unit->events.next = memcpy(unit->bytes, stream.next, size);
	unit->events.end = unit->bytes + size;
	unit->name = memcpy(unit->bytes + size, name, strlen(name));
	list_add_tail(&unit->node, &iio_custom_units);

	return iio_custom_is_core_unit(name) ? iio_custom_publish_core(unit) : 0;
}

static int __init keep_running_cpu(struct iio_custom_catalogue catalogue)
{
	const struct cpuinfo_x86 *cpu = &boot_cpu_data;
	struct iio_custom_listed_model model;
	struct iio_custom_packed stream;
	const char *name;
	int err = 0;

	if (cpu->x86_vendor != X86_VENDOR_INTEL ||
	    !iio_custom_find_model(catalogue, cpu->x86, cpu->x86_model, cpu->x86_stepping,
				   &model)) {
		pr_debug("no event table for this CPU\n");
		return 0;
	}

	strscpy(version, model.version, sizeof(version));
	while (!err && iio_custom_next_unit(&model, &name, &stream)) {
		if (iio_custom_aliases_wanted(name))
			err = keep_unit(name, stream);
	}
	return err;
}

int __init iio_custom_aliases_init(void)
{
	struct iio_custom_catalogue catalogue;
	int err;

	iio_custom_open_catalogue(&catalogue, iio_custom_packed_start,
				  iio_custom_packed_end - iio_custom_packed_start);
	err = iio_custom_check_selection(catalogue) ?: keep_running_cpu(catalogue);
	if (err)
		iio_custom_aliases_exit();
	else
		iio_custom_left_out_init();
	return err;
}

void iio_custom_aliases_exit(void)
{
	struct iio_custom_unit *unit, *next;

	iio_custom_left_out_exit();
	list_for_each_entry_safe(unit, next, &iio_custom_units, node) {
		iio_custom_aliases_withdraw(unit->published);
		list_del(&unit->node);
		kvfree(unit);
	}
}

const char *iio_custom_aliases_version(void)
{
	return version;
}

static struct iio_custom_unit *find_unit(const char *name)
{
	struct iio_custom_unit *unit;

	list_for_each_entry(unit, &iio_custom_units, node) {
		if (!strcmp(unit->name, name))
			return unit;
	}
	return NULL;
}

bool iio_custom_aliases_has_unit(const char *unit)
{
	return find_unit(unit);
}

struct iio_custom_aliases *iio_custom_aliases_publish(struct device *dev, const char *name,
						      iio_custom_trial_fn *trial, void *context)
{
	struct iio_custom_unit *unit = find_unit(name);

	return unit ? iio_custom_publish_unit(unit, dev, trial, context) : NULL;
}
