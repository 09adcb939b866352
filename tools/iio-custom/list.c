// SPDX-License-Identifier: GPL-2.0
/* iio-custom list: the machine as a tree of sockets, stacks, ports and devices */
#include <string.h>

#include "commands.h"
#include "select.h"

static void print_device(const struct device *device)
{
	char *product = product_name(device->address);

	printf("      %s  %s%s%s", device->address, device->names ?: "", device->names ? "  " : "",
	       product);
	if (device->physical)
		printf("  (virtual function of %s)", device->physical->address);
	putchar('\n');
	free(product);
}

static void print_port(const struct port *port)
{
	const char *address = port->entry->address;
	char *confidence = sysfs_read(PMU_DIR "/ports/%s/confidence", address);
	char *parts = sysfs_read(PMU_DIR "/ports/%s/part", address);
	struct link link = port_link(port);
	unsigned int sharers = 0;

	for (const struct device *device = port->devices; device; device = device->next)
		sharers++;

	printf("    port %s  part %s  %s", address, parts, confidence);
	if (link.capacity)
		printf("  %s", link.text);
	if (sharers > 1)
		printf("  shared by %u devices", sharers);
	putchar('\n');
	for (const struct device *device = port->devices; device; device = device->next)
		print_device(device);
	printf("      perf stat -e %s/%s,bdf=%#llx/\n", IIO_CUSTOM_PMU_NAME,
	       direction_names[IB_WRITE], port->devices->bdf);
	free(confidence);
	free(parts);
}

static bool is_shown_on(const struct port *port, const struct stack *stack)
{
	return port->selected && port->die == stack->die && port->box == stack->box;
}

static bool has_shown_port(const struct topology *topology, const struct stack *stack)
{
	for (size_t i = 0; i < topology->nr_ports; i++) {
		if (is_shown_on(topology->ports[i], stack))
			return true;
	}
	return false;
}

static void print_stack(const struct topology *topology, const struct stack *stack)
{
	printf("  stack %u.%u  %s  root bus %s  %s  stack_mask=%#x\n", stack->die, stack->box,
	       stack->kind, stack->root_bus, stack->confidence, 1U << stack->box);
	for (size_t i = 0; i < topology->nr_ports; i++) {
		if (is_shown_on(topology->ports[i], stack))
			print_port(topology->ports[i]);
	}
}

/* The CPU's own functions, of which there are hundreds, have no names and are left out. */
static void print_unplaced(const struct topology *topology)
{
	bool first = true;

	for (size_t i = 0; i < topology->nr_devices; i++) {
		const struct device *device = &topology->devices[i];

		if (device->entry || !device->names)
			continue;
		if (first)
			puts("on no known port ('iio-custom check DEVICE' finds a place)");
		first = false;
		print_device(device);
	}
}

int list_command(const struct options *options)
{
	struct topology *topology = topology_read();
	const struct stack *stacks, *previous = NULL;
	bool everything = !*options->operands;
	size_t nr_stacks;

	select_ports(topology, options->operands, true);
	stacks = stacks_read(&nr_stacks);
	for (const struct stack *stack = stacks; stack < stacks + nr_stacks; stack++) {
		if (!everything && !has_shown_port(topology, stack))
			continue;
		if (!previous || previous->socket != stack->socket)
			printf("socket %u\n", stack->socket);
		previous = stack;
		print_stack(topology, stack);
	}
	if (everything)
		print_unplaced(topology);
	return EXIT_SUCCESS;
}
