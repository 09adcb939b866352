// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <string.h>

#include "link.h"
#include "stack_map.h"

char *current_stack_map(void)
{
	return sysfs_read(STACK_MAP_FILE);
}

static bool is_for_port(const char *item, const char *port)
{
	unsigned int domain, bus, slot, function;
	__u64 bdf;

	return sscanf(item, "%x :%x :%x .%x", &domain, &bus, &slot, &function) == 4 &&
	       parse_address(port, &bdf) && bdf == iio_custom_bdf(domain, bus, slot, function);
}

/* The module takes each root bus and each box only once. */
static bool is_for_bus_or_box(const char *item, const char *root_bus, const struct stack *stack)
{
	unsigned int domain, bus, die, box;
	char address[ADDRESS_SIZE + 2];

	if (sscanf(item, "%x :%x =%u .%u", &domain, &bus, &die, &box) != 4)
		return false;
	snprintf(address, sizeof(address), "%04x:%02x", domain, bus);
	return !strcmp(address, root_bus) || (die == stack->die && box == stack->box);
}

char *fixed_stack_map(const struct device *device, const struct stack *stack, unsigned int part)
{
	struct route route = route_to(device);
	/* An item for a nearer port would outrank one for the root port. */
	const char *port = device->entry ? device->entry->address : route.hops[0];
	const char *root = strstr(device->path, "/pci") + strlen("/pci");
	char *bus = must(strndup(root, strcspn(root, "/")));
	bool move_bus = strcmp(bus, stack->root_bus);
	char *current = current_stack_map(), *map;
	size_t size;
	FILE *out = must(open_memstream(&map, &size));

	for (char *item = strtok(current, ","); item; item = strtok(NULL, ",")) {
		if (is_for_port(item, port) || (move_bus && is_for_bus_or_box(item, bus, stack)))
			continue;
		/* Without its spaces, so that the result is one word to a shell */
		for (; *item; item++) {
			if (!isspace((unsigned char)*item))
				fputc(*item, out);
		}
		fputc(',', out);
	}
	/* A root bus belongs to one stack, so this corrects the device's neighbours too. */
	if (move_bus)
		fprintf(out, "%s=%u.%u,", bus, stack->die, stack->box);
	fprintf(out, "%s=%u.%u.%u", port, stack->die, stack->box, part);
	fclose(out);

	free(current);
	free(bus);
	return map;
}
