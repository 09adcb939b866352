// SPDX-License-Identifier: GPL-2.0
/* debugfs iio_custom/left_out: each alias that is not published, and why. */

#include <linux/debugfs.h>
#include <linux/seq_file.h>

#include "internal.h"

static struct dentry *left_out;

static void show_unpublished(struct seq_file *file, const struct iio_custom_event_list *list)
{
	bool is_core = iio_custom_is_core_unit(list->name);
	struct iio_custom_packed events = list->events;
	struct iio_custom_listed_event event = { };
	char ours[IIO_CUSTOM_PMU_NAME_SIZE];

	iio_custom_pmu_name(ours, list->name);
	while (iio_custom_next_event(&events, &event))
		seq_printf(file, "%s/%s%s\tthe kernel has no PMU %s%s\n",
			   is_core ? list->name : ours, iio_custom_name_prefix(list), event.name,
			   is_core ? "" : "uncore_", list->name);
}

static void show_omissions(struct seq_file *file, const struct iio_custom_aliases *aliases)
{
	const struct iio_custom_omission *omission;

	list_for_each_entry(omission, &aliases->omissions, node)
		seq_printf(file, "%s/%s\t%s\n", dev_name(aliases->dev), omission->name,
			   omission->reason);
}

static int left_out_show(struct seq_file *file, void *unused)
{
	const struct iio_custom_event_list *list;

	mutex_lock(&iio_custom_lists_lock);
	list_for_each_entry(list, &iio_custom_event_lists, node) {
		if (list->published)
			show_omissions(file, list->published);
		else
			show_unpublished(file, list);
	}
	mutex_unlock(&iio_custom_lists_lock);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(left_out);

void __init iio_custom_left_out_init(struct dentry *debugfs)
{
	left_out = debugfs_create_file("left_out", 0444, debugfs, NULL, &left_out_fops);
}

void iio_custom_left_out_exit(void)
{
	debugfs_remove(left_out);
}
