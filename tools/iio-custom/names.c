// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "names.h"

/* A drive with several controllers has one name for as many devices. */
#define MAX_MATCHES 8

static const struct class {
	const char *name;
	const char *shown;	/* a pattern; the other names are only accepted */
} classes[] = {
	{ "block", "*" },
	{ "net", "*" },
	{ "infiniband", "*" },
	{ "accel", "*" },
	{ "drm", "card+([0-9])" },
	{ "nvme", "" },
};

struct matches {
	struct device *devices[MAX_MATCHES];
	size_t count;
	const struct name *disk;	/* if one was named */
};

/* With NVMe multipath, the disk nvme0n1 is virtual and the controller has a hidden nvme0c2n1. */
static char *disk_name(const char *entry)
{
	unsigned int subsystem, namespace;

	if (sscanf(entry, "nvme%uc%*un%u", &subsystem, &namespace) == 2)
		return new_text("nvme%un%u", subsystem, namespace);
	return must(strdup(entry));
}

static void add_name(struct topology *topology, const struct class *class, const char *entry)
{
	char *path = sysfs_link("/sys/class/%s/%s", class->name, entry);
	bool is_block = !strcmp(class->name, "block");
	const char *position = NULL;
	struct name *name;
	__u64 bdf;

	if (!path)
		return;
	name = new_array(1, sizeof(*name));
	name->text = is_block ? disk_name(entry) : must(strdup(entry));
	name->next = topology->names;
	topology->names = name;

	/* The entry's own name is no ancestor, whatever it looks like. */
	*(strrchr(path, '/') ?: path) = '\0';
	if (is_block && sysfs_number(0, "/sys/class/block/%s/partition", entry)) {
		name->whole_disk = must(strdup(basename(path)));
	} else if (next_function_up(path, &position, &bdf)) {
		name->device = device_at(topology, bdf);
		name->is_disk = is_block;
	}
	free(path);

	if (name->device && !fnmatch(class->shown, name->text, FNM_EXTMATCH)) {
		char *shown = printable(name->text);

		append_word(&name->device->names, shown);
		free(shown);
	}
}

void names_read(struct topology *topology)
{
	for (const struct class *class = classes; class < classes + ARRAY_SIZE(classes); class++) {
		char *dir = new_text("/sys/class/%s", class->name);
		struct dirent **entries = NULL;
		int count = scandir(dir, &entries, NULL, versionsort);

		for (int i = 0; i < count; i++) {
			add_name(topology, class, entries[i]->d_name);
			free(entries[i]);
		}
		free(entries);
		free(dir);
	}
}

void names_free(struct name *names)
{
	for (struct name *next; names; names = next) {
		next = names->next;
		free(names->text);
		free(names->whole_disk);
		free(names);
	}
}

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
		if (!name->device || strcmp(name->text, found->whole_disk ?: found->text))
			continue;
		add_match(matches, name->device);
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

static const struct name *any_disk(const struct topology *topology, const struct device *device)
{
	const struct name *disk = NULL;

	for (const struct name *name = topology->names; name; name = name->next) {
		if (name->device == device && name->is_disk &&
		    sysfs_number(0, "/sys/class/block/%s/size", name->text))
			disk = name;
	}
	return disk;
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
		die("'%s' is not a drive: name one, for check to read from", printable(typed));
	if (!match(topology, disk->text, &matches) && matches.count > 1)
		die("'%s' can be read by several paths: pick a drive with one", printable(typed));
	return disk;
}

static const char *select_port(const struct device *device)
{
	if (!device->entry)
		return "is on no known port: for a drive, 'iio-custom check' finds its place";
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
