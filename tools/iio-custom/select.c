// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "resolve.h"
#include "select.h"

#define UNPLACED	"is on no known port: 'iio-custom check' finds its place"
#define EMPTY		"is an empty slot: 'iio-custom list' shows the devices"
#define STRAY		"is not a PCI device"

static void add_miss(struct selection *selection, const char *address, const char *names,
		     const char *reason)
{
	for (size_t i = 0; i < selection->nr_misses; i++) {
		if (!strcmp(selection->misses[i].address, address) &&
		    !strcmp(selection->misses[i].names, names))
			return;
	}
	*append(selection->misses, selection->nr_misses) = (struct miss) {
		.address = must(strdup(address)), .names = must(strdup(names)), .reason = reason,
	};
}

static void add_port(struct choice *choice, struct port *port)
{
	for (size_t i = 0; i < choice->nr_ports; i++) {
		if (choice->ports[i] == port)
			return;
	}
	*append(choice->ports, choice->nr_ports) = port;
	port->selected = true;
}

/* Returns NULL, or why one of @members cannot be counted. */
static const char *add_members(struct selection *selection, struct choice *choice,
			       const struct members *members)
{
	const char *problem = NULL;

	for (size_t i = 0; i < members->nr_strays; i++) {
		char *name = printable(members->strays[i]->text);

		problem = STRAY;
		add_miss(selection, "", name, problem);
		free(name);
	}
	for (size_t i = 0; i < members->nr_devices; i++) {
		struct device *device = members->devices[i];

		device->is_named = true;
		if (device->entry && device->entry->port) {
			add_port(choice, device->entry->port);
			continue;
		}
		problem = device->entry ? EMPTY : UNPLACED;
		add_miss(selection, device->address, device->names ?: "", problem);
	}
	return problem;
}

/* Lists of names have spaces between them, and a path may hold one. */
static char *one_word(const char *typed)
{
	char *text = printable(typed), *word = new_array(strlen(text) + 1, strlen("\\x20"));

	for (char *c = text, *end = word; *c; c++)
		end += sprintf(end, *c == ' ' ? "\\x%02x" : "%c", *c);
	free(text);
	return word;
}

static void choose(struct selection *selection, const struct topology *topology, const char *typed,
		   bool strict)
{
	struct choice *choice = append(selection->choices, selection->nr_choices);
	struct members members;
	const char *problem = resolve(topology, typed, &members);

	choice->name = one_word(typed);
	if (problem)
		add_miss(selection, "", choice->name, problem);
	else
		problem = add_members(selection, choice, &members);
	if (strict && !choice->nr_ports)
		die("'%s' %s", printable(typed), problem);
	choice->is_whole = !problem;
	members_free(&members);
}

static bool is_repeated(char *const *typed, size_t index)
{
	for (size_t i = 0; i < index; i++) {
		if (!strcmp(typed[i], typed[index]))
			return true;
	}
	return false;
}

struct selection select_ports(struct topology *topology, char *const *typed, bool strict)
{
	struct selection selection = {};

	for (size_t i = 0; typed[i]; i++) {
		if (!is_repeated(typed, i))
			choose(&selection, topology, typed[i], strict);
	}
	if (*typed)
		return selection;

	for (size_t i = 0; i < topology->nr_ports; i++)
		topology->ports[i]->selected = true;
	for (size_t i = 0; i < topology->nr_devices; i++) {
		const struct device *device = &topology->devices[i];

		if (is_unplaced(device))
			add_miss(&selection, device->address, device->names ?: "", UNPLACED);
	}
	return selection;
}

void selection_free(struct selection *selection)
{
	for (size_t i = 0; i < selection->nr_choices; i++) {
		free(selection->choices[i].name);
		free(selection->choices[i].ports);
	}
	for (size_t i = 0; i < selection->nr_misses; i++) {
		free(selection->misses[i].address);
		free(selection->misses[i].names);
	}
	free(selection->choices);
	free(selection->misses);
}

void warn_of_misses(const struct selection *selection)
{
	for (size_t i = 0; i < selection->nr_misses; i++) {
		const struct miss *miss = &selection->misses[i];

		warn_once("not counted: %s%s%s %s", miss->address,
			  *miss->address && *miss->names ? " " : "", miss->names, miss->reason);
	}
}

static struct members resolve_one(const struct topology *topology, const char *typed)
{
	struct members members;
	const char *problem = resolve(topology, typed, &members);

	if (problem)
		die("'%s' %s", printable(typed), problem);
	if (members.nr_devices + members.nr_strays > 1)
		die("'%s' has several paths or members: pick a device with one", printable(typed));
	return members;
}

const struct device *find_device(const struct topology *topology, const char *typed)
{
	struct members members = resolve_one(topology, typed);
	const struct device *device = members.devices[0];

	members_free(&members);
	return device;
}

static const struct name *any_disk(const struct topology *topology, const struct device *device)
{
	for (const struct name *name = topology->names; name; name = name->next) {
		if (name->class == BLOCK && device_of(topology, name) == device &&
		    sysfs_number(0, "/sys/class/block/%s/size", name->text))
			return name;
	}
	return NULL;
}

const struct name *find_disk(const struct topology *topology, const char *typed)
{
	struct members members = resolve_one(topology, typed);
	const struct name *disk = members.disk ?: any_disk(topology, members.devices[0]);

	if (!disk)
		die("'%s' is not a drive: add '-- COMMAND' to make it move data", printable(typed));
	/* A controller has one path, but reads of its disk may take another. */
	find_device(topology, disk->text);
	members_free(&members);
	return disk;
}
