// SPDX-License-Identifier: GPL-2.0
/* debugfs iio_custom/left_out: each alias that is not published, and why. */

#include <linux/debugfs.h>
#include <linux/seq_file.h>

#include "iio_custom.h"
#include "internal.h"

static struct dentry *directory;

static void show_pmu_name(struct seq_file *file, const char *unit)
{
	int stem = iio_custom_stem_length(unit);

	if (iio_custom_is_core_unit(unit))
		seq_puts(file, unit);
	else if (!strcmp(unit, "iio"))
		seq_puts(file, IIO_CUSTOM_PMU_NAME);
	else if (unit[stem])
		seq_printf(file, IIO_CUSTOM_PMU_NAME "_%.*s_box%s", stem, unit, unit + stem + 1);
	else
		seq_printf(file, IIO_CUSTOM_PMU_NAME "_%s", unit);
}

static void show_unpublished(struct seq_file *file, const struct iio_custom_unit *unit)
{
	const char *family = iio_custom_is_core_unit(unit->name) ? "" : "uncore_";
	struct iio_custom_packed events = unit->events;
	struct iio_custom_listed_event event = { };

	while (iio_custom_next_event(&events, &event)) {
		show_pmu_name(file, unit->name);
		seq_printf(file, "/%s%s\tthe kernel has no PMU %s%s\n",
			   iio_custom_name_prefix(unit), event.name, family, unit->name);
	}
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
	const struct iio_custom_unit *unit;

	mutex_lock(&iio_custom_units_lock);
	list_for_each_entry(unit, &iio_custom_units, node) {
		if (unit->published)
			show_omissions(file, unit->published);
		else
			show_unpublished(file, unit);
	}
	mutex_unlock(&iio_custom_units_lock);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(left_out);

void __init iio_custom_left_out_init(void)
{
	directory = debugfs_create_dir(KBUILD_MODNAME, NULL);
	debugfs_create_file("left_out", 0444, directory, NULL, &left_out_fops);
}

void iio_custom_left_out_exit(void)
{
	debugfs_remove_recursive(directory);
}
