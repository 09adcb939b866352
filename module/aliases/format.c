// SPDX-License-Identifier: GPL-2.0
/* Encodes events as perf will, by the format/ files of the PMU that is to carry them. */

#include <linux/bitmap.h>
#include <linux/gfp.h>
#include <linux/kernfs.h>
#include <linux/sysfs.h>

#include "internal.h"

static struct kernfs_node *find_file(struct device *dev, const char *group, const char *name)
{
	struct kernfs_node *directory, *file;

	if (!group)
		return sysfs_get_dirent(dev->kobj.sd, name);

	directory = sysfs_get_dirent(dev->kobj.sd, group);
	if (!directory)
		return NULL;
	file = sysfs_get_dirent(directory, name);
	sysfs_put(directory);
	return file;
}

bool iio_custom_has_file(struct device *dev, const char *group, const char *name)
{
	struct kernfs_node *file = find_file(dev, group, name);

	sysfs_put(file);
	return file;
}

/*
 * Going through sysfs, and not the PMU's attribute groups, gives just what is
 * visible on this CPU. The PMU must outlive the call.
 */
int iio_custom_read_file(struct device *dev, const char *group, const char *name, char *page)
{
	struct kernfs_node *file = find_file(dev, group, name);
	struct device_attribute *attr;
	ssize_t length = -ENOENT;

	if (file && kernfs_type(file) == KERNFS_FILE) {
		attr = container_of(file->priv, struct device_attribute, attr);
		length = attr->show ? attr->show(dev, attr, page) : -EIO;
	}
	sysfs_put(file);
	if (length < 0)
		return length;
	page[min_t(size_t, length, PAGE_SIZE - 1)] = '\0';
	return 0;
}

/* A format reads "config:8-15,32-55" or "config1:0-15". */
static void read_term(struct device *dev, struct iio_custom_format *format, unsigned int term,
		      char *page)
{
	const char * const *spellings = iio_custom_terms[term].spellings;
	unsigned long mask;
	unsigned int i;

	for (i = 0; i < IIO_CUSTOM_SPELLINGS && spellings[i]; i++) {
		size_t skip;

		if (iio_custom_read_file(dev, "format", spellings[i], page))
			continue;
		format->terms[term].in_config1 = str_has_prefix(page, "config1:");
		skip = str_has_prefix(page, "config:") ?: str_has_prefix(page, "config1:");
		if (!skip || bitmap_parselist(strim(page + skip), &mask, BITS_PER_LONG))
			continue;
		format->terms[term].spelling = spellings[i];
		format->terms[term].mask = mask;
		return;
	}
}

int iio_custom_read_format(struct device *dev, struct iio_custom_format *format)
{
	char *page = (char *)get_zeroed_page(GFP_KERNEL);
	unsigned int term;

	if (!page)
		return -ENOMEM;
	memset(format, 0, sizeof(*format));
	for (term = 0; term < IIO_CUSTOM_TERMS; term++)
		read_term(dev, format, term, page);
	free_page((unsigned long)page);
	format->has_named = iio_custom_has_file(dev, "format", "named");

	/* perf knows these two without a format, and a period sets no bit. */
	format->terms[TERM_PERIOD].spelling = "period";
	format->terms[TERM_CONFIG1].spelling = "config1";
	format->terms[TERM_CONFIG1].in_config1 = true;
	format->terms[TERM_CONFIG1].mask = U64_MAX;
	return 0;
}

/* Spreads @value over the bits of @mask, from the lowest up; returns what does not fit. */
static u64 deposit(u64 *config, u64 mask, u64 value)
{
	for (; mask && value; mask &= mask - 1, value >>= 1) {
		if (value & 1)
			*config |= mask & -mask;
	}
	return value;
}

bool iio_custom_encode(const struct iio_custom_format *format,
		       const struct iio_custom_listed_event *event,
		       struct iio_custom_encoding *encoding)
{
	size_t length = 0, size = sizeof(encoding->text);
	char *text = encoding->text;
	unsigned int term;

	encoding->config = 0;
	encoding->config1 = 0;
	for (term = 0; term < IIO_CUSTOM_TERMS; term++) {
		const char *spelling = format->terms[term].spelling;
		u64 mask = format->terms[term].mask, value = event->terms[term];
		u64 *config = format->terms[term].in_config1 ? &encoding->config1 :
							       &encoding->config;

		if (!value && term != TERM_EVENT)
			continue;
		if (!spelling) {
			scnprintf(text, size, "the PMU has no term %s",
				  iio_custom_terms[term].spellings[0]);
			return false;
		}
		if (term != TERM_PERIOD && deposit(config, mask, value)) {
			scnprintf(text, size, "%s=0x%llx is wider than the PMU's %lu bits",
				  spelling, value, (unsigned long)hweight64(mask));
			return false;
		}
		length += scnprintf(text + length, size - length, "%s%s=0x%llx",
				    length ? "," : "", spelling, value);
	}
	if (format->has_named)
		length += scnprintf(text + length, size - length, ",named=0x1");

	if (length >= size - 2) {
		strscpy(text, "the alias is too long for perf", size);
		return false;
	}
	return true;
}
