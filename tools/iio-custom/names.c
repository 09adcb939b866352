// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <string.h>

#include "names.h"

static const struct class {
	const char *name;
	const char *shown;	/* a pattern */
} classes[] = {
	{ "block", "*" },
	{ "net", "*" },
	{ "infiniband", "*" },
	{ "accel", "*" },
	{ "drm", "card+([0-9])" },
	{ "nvme", "" },
};

/* With NVMe multipath, the disk nvme0n1 is virtual and the controller has a hidden nvme0c2n1. */
static char *disk_name(const char *entry)
{
	unsigned int subsystem, namespace;

	if (sscanf(entry, "nvme%uc%*un%u", &subsystem, &namespace) == 2)
		return new_text("nvme%un%u", subsystem, namespace);
	return must(strdup(entry));
}

/* NULL if the entry has gone */
static struct name *read_name(const struct class *class, const char *entry)
{
	char *path = sysfs_link("/sys/class/%s/%s", class->name, entry);
	bool is_block = !strcmp(class->name, "block");
	const char *position = NULL;
	struct name *name;

	if (!path)
		return NULL;
	name = new_array(1, sizeof(*name));
	name->text = is_block ? disk_name(entry) : must(strdup(entry));
	name->is_shown = !fnmatch(class->shown, name->text, FNM_EXTMATCH);

	/* The entry's own name is no ancestor, whatever it looks like. */
	*(strrchr(path, '/') ?: path) = '\0';
	if (is_block && sysfs_number(0, "/sys/class/block/%s/partition", entry))
		name->whole_disk = must(strdup(basename(path)));
	else
		name->on_pci = next_function_up(path, &position, &name->bdf);
	name->is_disk = is_block && name->on_pci;
	free(path);
	return name;
}

struct name *names_read(void)
{
	struct name *names = NULL, **end = &names;

	for (const struct class *class = classes; class < classes + ARRAY_SIZE(classes); class++) {
		char *dir = new_text("/sys/class/%s", class->name);
		struct dirent **entries = NULL;
		int count = scandir(dir, &entries, NULL, versionsort);

		for (int i = 0; i < count; i++) {
			*end = read_name(class, entries[i]->d_name);
			if (*end)
				end = &(*end)->next;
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
		free(names->whole_disk);
		free(names);
	}
}
