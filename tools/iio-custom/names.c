// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "names.h"

#define ALTNAME_SIZE 128

static const struct class {
	const char *name;
	enum name_class class;
	const char *shown;	/* a pattern */
} classes[] = {
	{ "block", BLOCK, "*" },
	{ "net", NET, "*" },
	{ "infiniband", OTHER, "*" },
	{ "accel", OTHER, "*" },
	{ "drm", OTHER, "card+([0-9])" },
	{ "nvme", OTHER, "" },
	{ "nvme-generic", OTHER, "" },
};

/* Adds a name at *@end, which is the end of a list, and moves *@end on. */
static struct name *add_name(struct name ***end, char *text, enum name_class class)
{
	struct name *name = new_array(1, sizeof(*name));

	name->text = text;
	name->class = class;
	**end = name;
	*end = &name->next;
	return name;
}

/* With NVMe multipath, nvme0n1 and ng0n1 are virtual, and each controller has a nvme0c2n1. */
static void follow_multipath(struct name *name)
{
	unsigned int subsystem, namespace;

	if (name->class == BLOCK &&
	    sscanf(name->text, "nvme%uc%*un%u", &subsystem, &namespace) == 2) {
		free(name->text);
		name->text = new_text("nvme%un%u", subsystem, namespace);
		name->is_path = true;
	} else if (name->class == OTHER && !name->on_pci &&
		   sscanf(name->text, "ng%un%u", &subsystem, &namespace) == 2) {
		name->disk = new_text("nvme%un%u", subsystem, namespace);
	}
}

static void read_entry(struct name ***end, const struct class *class, const char *entry)
{
	char *path = sysfs_link("/sys/class/%s/%s", class->name, entry), *mapped;
	const char *position = NULL;
	struct name *name;

	if (!path)
		return;
	name = add_name(end, must(strdup(entry)), class->class);
	name->is_shown = !fnmatch(class->shown, entry, FNM_EXTMATCH);

	/* The entry's own name is no ancestor, whatever it looks like. */
	*(strrchr(path, '/') ?: path) = '\0';
	if (name->class == BLOCK && sysfs_number(0, "/sys/class/block/%s/partition", entry))
		name->disk = must(strdup(basename(path)));
	else
		name->on_pci = next_function_up(path, &position, &name->bdf);
	free(path);
	follow_multipath(name);

	if (name->class != BLOCK || name->on_pci)
		return;
	mapped = sysfs_try_read("/sys/class/block/%s/dm/name", entry);
	if (mapped)
		add_name(end, mapped, OTHER)->disk = must(strdup(entry));
}

struct name *names_read(void)
{
	struct name *names = NULL, **end = &names;

	for (const struct class *class = classes; class < classes + ARRAY_SIZE(classes); class++) {
		char *dir = new_text("/sys/class/%s", class->name);
		struct dirent **entries = NULL;
		int count = scandir(dir, &entries, NULL, versionsort);

		for (int i = 0; i < count; i++) {
			read_entry(&end, class, entries[i]->d_name);
			free(entries[i]);
		}
		free(entries);
		free(dir);
	}
	return names;
}

void names_free(struct name *names)
{
	for (struct name *next; names; names = next) {
		next = names->next;
		free(names->text);
		free(names->disk);
		free(names);
	}
}

/* Sysfs lacks these names, and most are too long for if_nametoindex(). */
char *interface_by_altname(const char *text)
{
	struct {
		struct nlmsghdr header;
		struct ifinfomsg link;
		struct rtattr attribute;
		char name[ALTNAME_SIZE];
	} message = {
		.header = {
			.nlmsg_len = sizeof(message),
			.nlmsg_type = RTM_GETLINK,
			.nlmsg_flags = NLM_F_REQUEST,
		},
		.attribute = { RTA_LENGTH(ALTNAME_SIZE), IFLA_ALT_IFNAME },
	};
	char interface[IF_NAMESIZE];
	bool found;
	int fd;

	if (snprintf(message.name, ALTNAME_SIZE, "%s", text) >= ALTNAME_SIZE)
		return NULL;
	fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
	if (fd < 0)
		return NULL;
	/* The index is at the start of the answer, so the rest may be cut off. */
	found = send(fd, &message, sizeof(message), 0) > 0 &&
		recv(fd, &message, sizeof(message), 0) > 0 &&
		message.header.nlmsg_type == RTM_NEWLINK &&
		if_indextoname(message.link.ifi_index, interface);
	close(fd);
	return found ? must(strdup(interface)) : NULL;
}
