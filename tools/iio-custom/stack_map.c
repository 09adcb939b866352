// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "stack_map.h"

char *current_stack_map(void)
{
	char *map = sysfs_try_read(MODULE_DIR "/parameters/stack_map") ?: must(strdup(""));

	if (!strcmp(map, "(null)"))
		*map = '\0';
	return map;
}

/* The topmost function of the device's own domain: its root port, under a VMD too */
static const char *root_port(const struct device *device)
{
	const char *position = NULL, *top = NULL;
	__u64 bdf;

	while (next_function_up(device->path, &position, &bdf) &&
	       !((bdf ^ device->bdf) & IIO_CUSTOM_BDF_DOMAIN))
		top = position;
	return top;
}

/* Whether an item's key is @address, or the bus of @address if @whole_bus */
static bool names(const char *item, __u64 address, bool whole_bus)
{
	char *key = new_text("%.*s%s", (int)strcspn(item, "="), item, whole_bus ? ":0.0" : "");
	__u64 bdf;
	bool same = parse_address(key, &bdf) == 4 && bdf == address;

	free(key);
	return same;
}

char *fixed_stack_map(const struct device *device, const struct stack *stack, unsigned int part)
{
	/* An item for a nearer port would outrank one for the root port. */
	const char *port = device->entry ? device->entry->address : root_port(device);
	const char *root = strstr(device->path, "/pci") + strlen("/pci");
	char *bus = must(strndup(root, strcspn(root, "/")));
	bool move_bus = strcmp(bus, stack->root_bus);
	char *current = current_stack_map(), *first = new_text("%s:0.0", bus), *map;
	__u64 port_bdf = 0, bus_bdf = 0;
	size_t size;
	FILE *out = must(open_memstream(&map, &size));

	parse_address(port, &port_bdf);
	parse_address(first, &bus_bdf);
	fputs("stack_map=", out);
	for (char *item = strtok(current, ","); item; item = strtok(NULL, ",")) {
		if (!names(item, port_bdf, false) && !(move_bus && names(item, bus_bdf, true)))
			fprintf(out, "%s,", item);
	}
	/* A root bus belongs to one stack, so this corrects the drive's neighbours too. */
	if (move_bus)
		fprintf(out, "%s=%u.%u,", bus, stack->socket, stack->box);
	fprintf(out, "%.*s=%u.%u.%u", (int)strcspn(port, "/"), port, stack->socket, stack->box,
		part);
	fclose(out);

	free(current);
	free(first);
	free(bus);
	return map;
}
