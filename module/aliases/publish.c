// SPDX-License-Identifier: GPL-2.0
/* Adds a unit's events to the events/ directory of a PMU, and takes them away again. */

#include <linux/err.h>
#include <linux/overflow.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "common/text_file.h"
#include "internal.h"

#define GROUP	"events"

/* Changes only at load and unload */
LIST_HEAD(iio_custom_event_lists);
/* Guards each list's "published" against readers of debugfs */
DEFINE_MUTEX(iio_custom_lists_lock);

/* Too large for the stack */
struct publisher {
	struct iio_custom_aliases *aliases;
	iio_custom_trial_fn *trial;
	void *context;
	struct iio_custom_format format;
	struct iio_custom_listed_event event;
	struct iio_custom_encoding encoding;
	char name[sizeof(IIO_CUSTOM_NAME_PREFIX) + IIO_CUSTOM_NAME_SIZE];
};

/* One by one, because a clash in sysfs_merge_group() would delete the other owner's file. */
static int add_file(struct iio_custom_aliases *aliases, const char *name, const char *suffix,
		    const char *text)
{
	struct iio_custom_text_file *file;
	int err;

	if (!text)
		return 0;
	file = iio_custom_text_file_create(name, suffix, text);
	if (!file)
		return -ENOMEM;

	err = sysfs_add_file_to_group(&aliases->dev->kobj, &file->attr.attr, GROUP);
	if (err)
		kfree(file);
	else
		hlist_add_head(&file->node, &aliases->files);
	return err;
}

static int omit(struct iio_custom_aliases *aliases, const char *name, const char *reason)
{
	size_t name_size = strlen(name) + 1, reason_size = strlen(reason) + 1;
	struct iio_custom_omission *omission;

	omission = kmalloc(struct_size(omission, name, name_size + reason_size), GFP_KERNEL);
	if (!omission)
		return -ENOMEM;
	memcpy(omission->name, name, name_size);
	omission->reason = memcpy(omission->name + name_size, reason, reason_size);
	list_add_tail(&omission->node, &aliases->omissions);
	return 0;
}

static int is_owner(struct device *dev, void *context)
{
	struct publisher *publisher = context;
	struct iio_custom_encoding *encoding = &publisher->encoding;

	/* The core types of a hybrid CPU share names by design. */
	if (dev != publisher->aliases->dev && iio_custom_is_core_unit(dev_name(dev)))
		return false;
	if (!iio_custom_has_file(dev, GROUP, publisher->name))
		return false;
	scnprintf(encoding->text, sizeof(encoding->text), "%s already has this name",
		  dev_name(dev));
	return true;
}

/*
 * perf opens a bare name on every PMU that has it, so a name that another has
 * would change the result of its users. The kernel's own names have no dot.
 */
static bool name_is_taken(struct publisher *publisher)
{
	struct device *dev = publisher->aliases->dev;

	if (strchr(publisher->name, '.'))
		return is_owner(dev, publisher);
	return bus_for_each_dev(dev->bus, NULL, publisher, is_owner);
}

/* Leaves the alias in the encoding's text, or the reason why there can be none. */
static bool can_publish(struct publisher *publisher)
{
	struct iio_custom_encoding *encoding = &publisher->encoding;
	const char *unusable = publisher->event.notes[NOTE_UNUSABLE];
	int err;

	if (unusable) {
		bool revised = !strcmp(unusable, IIO_CUSTOM_REVISED);

		scnprintf(encoding->text, sizeof(encoding->text), "%s%s",
			  revised ? "perf 6.1 defines it otherwise; use " IIO_CUSTOM_NAME_PREFIX :
				    "the event cannot count: ",
			  revised ? publisher->name : unusable);
		return false;
	}
	if (!iio_custom_encode(&publisher->format, &publisher->event, encoding) ||
	    name_is_taken(publisher))
		return false;
	if (!publisher->trial)
		return true;

	err = publisher->trial(publisher->context, encoding->config, encoding->config1);
	if (err)
		scnprintf(encoding->text, sizeof(encoding->text),
			  "the kernel cannot program config=0x%llx,config1=0x%llx whole (%pe)",
			  encoding->config, encoding->config1, ERR_PTR(err));
	return !err;
}

static int publish_event(struct publisher *publisher)
{
	const struct iio_custom_listed_event *event = &publisher->event;
	struct iio_custom_aliases *aliases = publisher->aliases;
	char *name = publisher->name;

	scnprintf(name, sizeof(publisher->name), "%s%s", iio_custom_name_prefix(aliases->list),
		  event->name);
	if (!can_publish(publisher))
		return omit(aliases, name, publisher->encoding.text);

	/* The alias comes last and goes first, so that perf never finds it without its scale. */
	return add_file(aliases, name, ".scale", event->notes[NOTE_SCALE]) ?:
	       add_file(aliases, name, ".unit", event->notes[NOTE_SCALE_UNIT]) ?:
	       add_file(aliases, name, "", publisher->encoding.text);
}

static int publish_events(struct iio_custom_aliases *aliases, iio_custom_trial_fn *trial,
			  void *context)
{
	struct publisher *publisher = kzalloc_obj(*publisher);
	struct iio_custom_packed events = aliases->list->events;
	int err;

	if (!publisher)
		return -ENOMEM;
	publisher->aliases = aliases;
	publisher->trial = trial;
	publisher->context = context;

	err = iio_custom_read_format(aliases->dev, &publisher->format);
	while (!err && iio_custom_next_event(&events, &publisher->event)) {
		err = publish_event(publisher);
		cond_resched();
	}
	kfree(publisher);
	return err;
}

static void set_published(struct iio_custom_event_list *list, struct iio_custom_aliases *aliases)
{
	mutex_lock(&iio_custom_lists_lock);
	list->published = aliases;
	mutex_unlock(&iio_custom_lists_lock);
}

struct iio_custom_aliases *iio_custom_publish_list(struct iio_custom_event_list *list,
						   struct device *dev, iio_custom_trial_fn *trial,
						   void *context)
{
	struct iio_custom_aliases *aliases;
	int err;

	if (list->published)
		return ERR_PTR(-EEXIST);
	aliases = kzalloc_obj(*aliases);
	if (!aliases)
		return ERR_PTR(-ENOMEM);
	aliases->list = list;
	aliases->dev = get_device(dev);
	INIT_LIST_HEAD(&aliases->omissions);

	err = publish_events(aliases, trial, context);
	if (err) {
		iio_custom_aliases_withdraw(aliases);
		return ERR_PTR(err);
	}
	set_published(list, aliases);
	return aliases;
}

void iio_custom_aliases_withdraw(struct iio_custom_aliases *aliases)
{
	struct iio_custom_omission *omission, *next_omission;
	struct hlist_node *next_file;
	struct iio_custom_text_file *file;

	if (!aliases)
		return;
	set_published(aliases->list, NULL);

	hlist_for_each_entry_safe(file, next_file, &aliases->files, node) {
		sysfs_remove_file_from_group(&aliases->dev->kobj, &file->attr.attr, GROUP);
		kfree(file);
		cond_resched();
	}
	list_for_each_entry_safe(omission, next_omission, &aliases->omissions, node)
		kfree(omission);
	put_device(aliases->dev);
	kfree(aliases);
}
