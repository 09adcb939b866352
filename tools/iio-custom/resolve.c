// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <limits.h>
#include <linux/btrfs.h>
#include <linux/magic.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "resolve.h"

/* The path of a loop device's file may have come to lead back to that device. */
#define MAX_DEPTH 16

#define UNKNOWN "is not a device of this machine: 'iio-custom list' shows them"

struct search {
	const struct topology *topology;
	struct members *members;
	unsigned int depth;
};

static bool add_file_system(struct search *search, const char *path);
static void add_name(struct search *search, enum name_class class, const char *text);

static void add_device(struct search *search, struct device *device)
{
	struct members *members = search->members;
	struct device **slot;

	for (size_t i = 0; i < members->nr_devices; i++) {
		if (members->devices[i] == device)
			return;
	}
	slot = append(members->devices, members->nr_devices);
	for (; slot > members->devices && slot[-1]->bdf > device->bdf; slot--)
		*slot = slot[-1];
	*slot = device;
}

/* Adds what the entries of @dir name after @prefix, and frees @dir. Returns false if none do. */
static bool add_listed(struct search *search, enum name_class class, char *dir, const char *prefix)
{
	DIR *entries = opendir(dir);
	const char *entry;
	bool any = false;

	while ((entry = next_entry(entries))) {
		if (strncmp(entry, prefix, strlen(prefix)))
			continue;
		add_name(search, class, entry + strlen(prefix));
		any = true;
	}
	free(dir);
	return any;
}

/* What a RAID, a mapped or loop device, a bond, a bridge or a VLAN is built on, if anything */
static bool add_lower(struct search *search, const struct name *name)
{
	char *file;
	bool any;

	if (name->class == NET)
		return add_listed(search, NET, new_text("/sys/class/net/%s", name->text), "lower_");
	if (name->class != BLOCK)
		return false;
	file = sysfs_try_read("/sys/class/block/%s/loop/backing_file", name->text);
	any = file ? add_file_system(search, file) :
		     add_listed(search, BLOCK, new_text("/sys/class/block/%s/slaves", name->text),
				"");
	free(file);
	return any;
}

static bool has_paths(const struct topology *topology, const char *disk)
{
	for (const struct name *name = topology->names; name; name = name->next) {
		if (name->is_path && !strcmp(name->text, disk))
			return true;
	}
	return false;
}

static void add_entry(struct search *search, const struct name *name)
{
	struct device *device = device_of(search->topology, name);
	struct members *members = search->members;

	if (name->disk) {
		add_name(search, BLOCK, name->disk);
	} else if (device) {
		add_device(search, device);
		if (name->class == BLOCK)
			members->disk = name;
	} else if (name->is_path || !has_paths(search->topology, name->text)) {
		/* A virtual interface moves nothing over PCIe; a disk may, by a way we miss. */
		if ((name->is_path || !add_lower(search, name)) && name->class == BLOCK)
			*append(members->strays, members->nr_strays) = name;
	}
}

static void add_name(struct search *search, enum name_class class, const char *text)
{
	if (search->depth == MAX_DEPTH)
		return;
	search->depth++;
	for (const struct name *name = search->topology->names; name; name = name->next) {
		if (name->class == class && !strcmp(name->text, text))
			add_entry(search, name);
	}
	search->depth--;
}

/* Returns false if the kernel has no device of that @kind, "block" or "char", and number. */
static bool add_node(struct search *search, const char *kind, dev_t number)
{
	char *path = sysfs_link("/sys/dev/%s/%u:%u", kind, major(number), minor(number));
	bool is_block = !strcmp(kind, "block");
	const char *position = NULL;
	struct device *device;
	__u64 bdf;

	if (!path)
		return false;
	device = !is_block && next_function_up(path, &position, &bdf) ?
		 device_at(search->topology, bdf) : NULL;
	if (device)
		add_device(search, device);
	else
		add_name(search, is_block ? BLOCK : OTHER, basename(path));
	free(path);
	return true;
}

/* Its files have a made-up device number, since it may span several disks. */
static bool add_btrfs(struct search *search, const char *path)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct btrfs_ioctl_fs_info_args info = {};
	bool failed = ioctl(fd, BTRFS_IOC_FS_INFO, &info);
	char uuid[sizeof("01234567-0123-0123-0123-0123456789ab")], *end = uuid;

	close(fd);
	if (failed)
		return false;
	for (int i = 0; i < BTRFS_FSID_SIZE; i++)
		end += sprintf(end, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x",
			       info.fsid[i]);
	return add_listed(search, BLOCK, new_text("/sys/fs/btrfs/%s/devices", uuid), "");
}

static bool is_on(const char *path, long magic)
{
	struct statfs system;

	return !statfs(path, &system) && system.f_type == magic;
}

/* Returns false if @path is on no disk. */
static bool add_file_system(struct search *search, const char *path)
{
	struct stat file;

	if (stat(path, &file))
		return false;
	if (S_ISBLK(file.st_mode) || S_ISCHR(file.st_mode))
		return add_node(search, S_ISBLK(file.st_mode) ? "block" : "char", file.st_rdev);
	if (is_on(path, BTRFS_SUPER_MAGIC))
		return add_btrfs(search, path);
	return add_node(search, "block", file.st_dev);
}

/* This and the next two return what resolve() does. */
static const char *match_address(struct search *search, __u64 bdf, bool has_domain)
{
	__u64 compared = has_domain ? IIO_CUSTOM_BDF : ~IIO_CUSTOM_BDF_DOMAIN;
	const struct topology *topology = search->topology;

	for (size_t i = 0; i < topology->nr_devices; i++) {
		if ((topology->devices[i].bdf & compared) == bdf)
			add_device(search, &topology->devices[i]);
	}
	if (search->members->nr_devices > 1)
		return "exists in several PCI domains: give the whole address, as 'lspci -D' does";
	return search->members->nr_devices ? NULL : UNKNOWN;
}

static const char *match_path(struct search *search, const char *path)
{
	if (access(path, F_OK))
		return UNKNOWN;
	return add_file_system(search, path) ? NULL : "is not on a local disk: name the device";
}

static const char *match_word(struct search *search, const char *word, const char *typed)
{
	const struct name *name, *found = NULL;
	bool ambiguous = false;
	char *interface;
	__u64 bdf;
	int fields = parse_address(word, &bdf);

	if (fields)
		return match_address(search, bdf, fields == 4);

	for (name = search->topology->names; name && strcmp(name->text, word); name = name->next) {
		if (strcasecmp(name->text, word))
			continue;
		ambiguous |= found && strcmp(found->text, name->text);
		found = name;
	}
	if (!name && ambiguous)
		return "matches names that differ only in letter case: type one exactly";
	found = name ?: found;
	if (found) {
		add_name(search, found->class, found->text);
		return NULL;
	}

	interface = interface_by_altname(word);
	if (!interface)
		return word == typed ? match_path(search, typed) : UNKNOWN;
	add_name(search, NET, interface);
	free(interface);
	return NULL;
}

const char *resolve(const struct topology *topology, const char *typed, struct members *members)
{
	struct search search = { .topology = topology, .members = members };
	char real[PATH_MAX];
	const char *problem;

	*members = (struct members) {};
	if (!strchr(typed, '/'))
		problem = match_word(&search, typed, typed);
	else if (is_on(typed, SYSFS_MAGIC) && realpath(typed, real))
		problem = match_word(&search, basename(real), typed);
	/* A service or a container may have no nodes in its /dev. */
	else if (!strncasecmp(typed, "/dev/", strlen("/dev/")) && access(typed, F_OK))
		problem = match_word(&search, basename(typed), typed);
	else
		problem = match_path(&search, typed);

	if (!problem && !members->nr_devices)
		return "is not a PCI device, and has none under it";
	return problem;
}

void members_free(struct members *members)
{
	free(members->devices);
	free(members->strays);
}
