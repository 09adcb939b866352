/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_ALIASES_INTERNAL_H
#define IIO_CUSTOM_ALIASES_INTERNAL_H

#include <linux/device.h>
#include <linux/list.h>
#include <linux/mutex.h>

#include "aliases.h"
#include "catalogue.h"
#include "common/names.h"

/* perf reads no more of an alias than this. */
#define ALIAS_TEXT_SIZE	256

/* The running CPU's events for one uncore unit or one core PMU */
struct iio_custom_event_list {
	struct list_head node;
	const char *name;
	struct iio_custom_packed events;
	/* Written under iio_custom_lists_lock, for the list of what is left out */
	struct iio_custom_aliases *published;
	u8 bytes[];
};

/* What was made of a unit's events on one PMU */
struct iio_custom_aliases {
	struct iio_custom_event_list *list;
	struct device *dev;
	struct hlist_head files;
	struct list_head omissions;
};

struct iio_custom_omission {
	struct list_head node;
	const char *reason;
	char name[];
};

/* Where a PMU keeps each term */
struct iio_custom_format {
	struct {
		/* NULL if the PMU lacks the term */
		const char *spelling;
		bool in_config1;
		u64 mask;
	} terms[IIO_CUSTOM_TERMS];
	/* The PMU is ours, and wants to tell its aliases from raw events. */
	bool has_named;
};

struct iio_custom_encoding {
	u64 config;
	u64 config1;
	/* The alias, or why there is none */
	char text[ALIAS_TEXT_SIZE];
};

/* Core events go by Intel's exact names, in the kernel's own PMUs. */
static inline const char *iio_custom_name_prefix(const struct iio_custom_event_list *list)
{
	return iio_custom_is_core_unit(list->name) ? "" : IIO_CUSTOM_NAME_PREFIX;
}

/* selection.c */
int __init iio_custom_check_selection(struct iio_custom_catalogue catalogue);

/* format.c */
bool iio_custom_has_file(struct device *dev, const char *group, const char *name);
int iio_custom_read_file(struct device *dev, const char *group, const char *name, char *page);
int iio_custom_read_format(struct device *dev, struct iio_custom_format *format);
bool iio_custom_encode(const struct iio_custom_format *format,
		       const struct iio_custom_listed_event *event,
		       struct iio_custom_encoding *encoding);

/* publish.c */
extern struct list_head iio_custom_event_lists;
extern struct mutex iio_custom_lists_lock;
struct iio_custom_aliases *iio_custom_publish_list(struct iio_custom_event_list *list,
						   struct device *dev, iio_custom_trial_fn *trial,
						   void *context);

/* core.c */
int __init iio_custom_publish_core(struct iio_custom_event_list *list);

/* left_out.c */
void __init iio_custom_left_out_init(struct dentry *debugfs);
void iio_custom_left_out_exit(void);

#endif /* IIO_CUSTOM_ALIASES_INTERNAL_H */
