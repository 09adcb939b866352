// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "select.h"

/* A drive with several controllers has one name for as many devices. */
#define MAX_MATCHES 8

struct matches {
	struct device *devices[MAX_MATCHES];
	size_t count;
	const struct name *disk;	/* if one was named */
};

static void add_match(struct matches *matches, struct device *device)
{
	if (matches->count < MAX_MATCHES)
		matches->devices[matches->count++] = device;
}

/* This and the next two return NULL, or the rest of a sentence that starts with what was typed. */
static const char *match_address(const struct topology *topology, __u64 bdf, bool has_domain,
				 struct matches *matches)
{
	__u64 compared = has_domain ? IIO_CUSTOM_BDF : ~IIO_CUSTOM_BDF_DOMAIN;

	for (size_t i = 0; i < topology->nr_devices; i++) {
		if ((topology->devices[i].bdf & compared) == bdf)
			add_match(matches, &topology->devices[i]);
	}
	if (matches->count > 1)
		return "exists in several PCI domains: give the whole address, as 'lspci -D' does";
	return NULL;
}

static const char *match_name(const struct topology *topology, const char *text,
			      struct matches *matches)
{
	const struct name *name, *found = NULL;
	bool ambiguous = false;

	for (name = topology->names; name && strcmp(name->text, text); name = name->next) {
		if (strcasecmp(name->text, text))
			continue;
		ambiguous |= found && strcmp(found->text, name->text);
		found = name;
	}
	if (!name && ambiguous)
		return "matches names that differ only in letter case: type one exactly";
	found = name ?: found;
	if (!found)
		return NULL;

	for (name = topology->names; name; name = name->next) {
		struct device *device = device_of(topology, name);

		if (!device || strcmp(name->text, found->whole_disk ?: found->text))
			continue;
		add_match(matches, device);
		if (name->is_disk)
			matches->disk = name;
	}
	return matches->count ? NULL : "is not a PCI device: name the drives or adapters under it";
}

static const char *match(const struct topology *topology, const char *typed,
			 struct matches *matches)
{
	char resolved[PATH_MAX];
	const char *problem;
	int fields;
	__u64 bdf;

	/* Paths such as those of /dev/disk/by-id are links to the kernel's name. */
	if (strchr(typed, '/'))
		typed = basename(realpath(typed, resolved) ?: typed);

	*matches = (struct matches) {};
	fields = parse_address(typed, &bdf);
	problem = fields ? match_address(topology, bdf, fields == 4, matches) :
			   match_name(topology, typed, matches);
	if (!problem && !matches->count)
		return "is not a device of this machine: 'iio-custom list' shows them";
	return problem;
}

const struct device *find_device(const struct topology *topology, const char *typed)
{
	struct matches matches;
	const char *problem = match(topology, typed, &matches);

	if (problem)
		die("'%s' %s", printable(typed), problem);
	if (matches.count > 1)
		die("'%s' is several devices: pick one by its address", printable(typed));
	return matches.devices[0];
}

static const struct name *any_disk(const struct topology *topology, const struct device *device)
{
	for (const struct name *name = topology->names; name; name = name->next) {
		if (name->is_disk && name->bdf == device->bdf &&
		    sysfs_number(0, "/sys/class/block/%s/size", name->text))
			return name;
	}
	return NULL;
}

const struct name *find_disk(const struct topology *topology, const char *typed)
{
	struct matches matches;
	const char *problem = match(topology, typed, &matches);
	const struct name *disk;

	if (problem)
		die("'%s' %s", printable(typed), problem);
	disk = matches.disk ?: any_disk(topology, matches.devices[0]);
	if (!disk)
		die("'%s' is not a drive: add '-- COMMAND' to make it move data", printable(typed));
	if (!match(topology, disk->text, &matches) && matches.count > 1)
		die("'%s' can be read by several paths: pick a drive with one", printable(typed));
	return disk;
}

static const char *select_port(const struct device *device)
{
	if (!device->entry)
		return "is on no known port: 'iio-custom check' finds its place";
	if (!device->entry->port)
		return "is an empty slot: 'iio-custom list' shows the devices";
	device->entry->port->selected = true;
	return NULL;
}

void select_ports(struct topology *topology, char *const *typed, bool strict)
{
	for (size_t i = 0; i < topology->nr_ports; i++)
		topology->ports[i]->selected = !*typed;

	for (; *typed; typed++) {
		struct matches matches;
		const char *problem = match(topology, *typed, &matches);

		for (size_t i = 0; !problem && i < matches.count; i++)
			problem = select_port(matches.devices[i]);
		if (problem && strict)
			die("'%s' %s", printable(*typed), problem);
	}
}
