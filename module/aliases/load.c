// SPDX-License-Identifier: GPL-2.0
/* Keeps the running CPU's part of the catalogue. */

#include <linux/err.h>
#include <linux/mm.h>
#include <linux/overflow.h>
#include <linux/slab.h>
#include <asm/processor.h>

#include "internal.h"

extern const u8 iio_custom_packed_start[], iio_custom_packed_end[];

static char version[80] = "none";

static int __init keep_list(const char *name, struct iio_custom_packed stream)
{
	size_t size = stream.end - stream.next;
	struct iio_custom_event_list *list;

	list = kvzalloc(struct_size(list, bytes, size + strlen(name) + 1), GFP_KERNEL);
	if (!list)
		return -ENOMEM;

	list->events.next = memcpy(list->bytes, stream.next, size);
	list->events.end = list->bytes + size;
	list->name = memcpy(list->bytes + size, name, strlen(name));
	list_add_tail(&list->node, &iio_custom_event_lists);

	return iio_custom_is_core_unit(name) ? iio_custom_publish_core(list) : 0;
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
			err = keep_list(name, stream);
	}
	return err;
}

int __init iio_custom_aliases_init(struct dentry *debugfs)
{
	struct iio_custom_catalogue catalogue;
	int err;

	iio_custom_open_catalogue(&catalogue, iio_custom_packed_start,
				  iio_custom_packed_end - iio_custom_packed_start);
	err = iio_custom_check_selection(catalogue) ?: keep_running_cpu(catalogue);
	if (err)
		iio_custom_aliases_exit();
	else
		iio_custom_left_out_init(debugfs);
	return err;
}

void iio_custom_aliases_exit(void)
{
	struct iio_custom_event_list *list, *next;

	iio_custom_left_out_exit();
	list_for_each_entry_safe(list, next, &iio_custom_event_lists, node) {
		iio_custom_aliases_withdraw(list->published);
		list_del(&list->node);
		kvfree(list);
	}
}

const char *iio_custom_aliases_version(void)
{
	return version;
}

static struct iio_custom_event_list *find_list(const char *name)
{
	struct iio_custom_event_list *list;

	list_for_each_entry(list, &iio_custom_event_lists, node) {
		if (!strcmp(list->name, name))
			return list;
	}
	return NULL;
}

bool iio_custom_aliases_has_unit(const char *unit)
{
	return find_list(unit);
}

struct iio_custom_aliases *iio_custom_aliases_publish(struct device *dev, const char *name,
						      iio_custom_trial_fn *trial, void *context)
{
	struct iio_custom_event_list *list = find_list(name);

	return list ? iio_custom_publish_list(list, dev, trial, context) : NULL;
}
