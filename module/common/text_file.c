// SPDX-License-Identifier: GPL-2.0

#include <linux/overflow.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "text_file.h"

static ssize_t text_file_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%s\n",
			  container_of(attr, struct iio_custom_text_file, attr)->text);
}

/* A file called @name followed by @suffix; NULL without memory */
struct iio_custom_text_file *iio_custom_text_file_create(const char *name, const char *suffix,
							 const char *text)
{
	size_t text_size = strlen(text) + 1, name_length = strlen(name);
	size_t suffix_size = strlen(suffix) + 1;
	struct iio_custom_text_file *file;

	file = kzalloc(struct_size(file, text, text_size + name_length + suffix_size), GFP_KERNEL);
	if (!file)
		return NULL;
	memcpy(file->text, text, text_size);
	memcpy(file->text + text_size, name, name_length);
	memcpy(file->text + text_size + name_length, suffix, suffix_size);

	sysfs_attr_init(&file->attr.attr);
	file->attr.attr.name = file->text + text_size;
	file->attr.attr.mode = 0444;
	file->attr.show = text_file_show;
	return file;
}
