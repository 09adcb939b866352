// SPDX-License-Identifier: GPL-2.0
/* iio-custom list: the machine as a tree of sockets, stacks, ports and devices */
#include "commands.h"
#include "json.h"
#include "link.h"
#include "select.h"

#define EVENT IIO_CUSTOM_PMU_NAME "/ib_write,bdf=%#llx/"

/* What sysfs says of a device. A text is NULL, a link 0 and the node negative if there is none. */
struct details {
	char *product, *driver, *cpus;
	long node;
	struct route route;
	struct link link, limit;
};

static struct details read_details(const struct device *device)
{
	struct details details = {
		.product = product_name(device->address),
		.driver = driver_name(device->address),
		.cpus = sysfs_try_read(PCI_DIR "/%s/local_cpulist", device->address),
		.node = sysfs_number(-1, PCI_DIR "/%s/numa_node", device->address),
	};

	/* A virtual function has no link of its own. */
	if (!device->physical)
		details.route = route_to(device);
	if (details.route.nr_links) {
		details.link = link_now(details.route.hops[2 * details.route.nr_links - 2]);
		details.limit = link_limit(device->address);
	}
	return details;
}

static void free_details(struct details *details)
{
	free(details->product);
	free(details->driver);
	free(details->cpus);
}

static void print_details(const struct details *details)
{
	char now[LINK_TEXT_SIZE], most[LINK_TEXT_SIZE];
	struct link possible;

	printf("        driver %s", details->driver ?: "none");
	if (details->node >= 0)
		printf("  node %ld", details->node);
	if (details->cpus && *details->cpus)
		printf("  CPUs %s", details->cpus);
	if (details->link.width)
		printf("  link %s", link_text(now, details->link));
	if (details->limit.width)
		printf("  max %s", link_text(most, details->limit));
	putchar('\n');

	for (unsigned int index = 0; index < details->route.nr_links; index++) {
		const char *upper = details->route.hops[2 * index];

		if (link_is_degraded(&details->route, index, &possible))
			printf("        ! the link below %s runs at %s; both ends can do %s\n",
			       upper, link_text(now, link_now(upper)), link_text(most, possible));
	}
}

static void print_device(const struct device *device)
{
	struct details details = read_details(device);

	printf("      %s  %s%s%s", device->address, device->names ?: "", device->names ? "  " : "",
	       details.product);
	if (device->physical)
		printf("  (virtual function of %s)", device->physical->address);
	putchar('\n');
	print_details(&details);
	free_details(&details);
}

static void print_port(const struct port *port)
{
	const char *address = port->entry->address;
	char *confidence = sysfs_read(PMU_DIR "/ports/%s/confidence", address);
	char *parts = sysfs_read(PMU_DIR "/ports/%s/part", address);
	struct bottleneck link = port_bottleneck(port);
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
	printf("      perf stat -e " EVENT "\n", port->devices->bdf);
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

static void print_unplaced(const struct topology *topology)
{
	bool first = true;

	for (size_t i = 0; i < topology->nr_devices; i++) {
		const struct device *device = &topology->devices[i];

		if (!is_unplaced(device))
			continue;
		if (first)
			puts("on no known port ('iio-custom check DEVICE' finds a place)");
		first = false;
		print_device(device);
	}
}

static void print_tree(const struct topology *topology, bool everything)
{
	size_t nr_stacks;
	const struct stack *stacks = stacks_read(&nr_stacks), *previous = NULL;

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
}

static json_t *json_link(struct link link)
{
	if (!link.width)
		return NULL;
	return json_pack("{s:f,s:i}", "gt_per_second", link.gigatransfers, "width", link.width);
}

static json_t *json_place(const struct device *device, const struct port *port)
{
	char *confidence, *parts;
	json_t *place;

	if (!port)
		return json_pack("{s:n,s:n,s:n,s:n,s:s,s:n}", "socket", "stack", "port", "part",
				 "confidence", "unknown", "event");
	confidence = sysfs_read(PMU_DIR "/ports/%s/confidence", port->entry->address);
	parts = sysfs_read(PMU_DIR "/ports/%s/part", port->entry->address);
	place = json_pack("{s:i,s:o,s:s,s:s,s:s,s:o}", "socket", port->socket,
			  "stack", json_sprintf("%u.%u", port->die, port->box),
			  "port", port->entry->address, "part", parts, "confidence", confidence,
			  "event", json_sprintf(EVENT, device->bdf));
	free(confidence);
	free(parts);
	return place;
}

static void print_object(const struct device *device, const struct port *port)
{
	struct details details = read_details(device);
	json_t *object;

	object = must(json_pack("{s:s,s:o,s:s,s:s?,s:s?,s:o?,s:s?,s:o?,s:o?,s:b}",
				"device", device->address, "names", json_words(device->names ?: ""),
				"product", details.product, "physical_function",
				device->physical ? device->physical->address : NULL,
				"driver", details.driver,
				"numa_node", details.node < 0 ? NULL : json_integer(details.node),
				"local_cpus", details.cpus, "link", json_link(details.link),
				"max_link", json_link(details.limit),
				"degraded", route_is_degraded(&details.route)));
	json_object_update_new(object, must(json_place(device, port)));
	json_dumpf(object, stdout, JSON_COMPACT);
	putchar('\n');
	json_decref(object);
	free_details(&details);
}

static void print_objects(const struct topology *topology, bool everything)
{
	for (size_t i = 0; i < topology->nr_ports; i++) {
		const struct port *port = topology->ports[i];

		for (const struct device *device = port->devices; device; device = device->next) {
			if (port->selected)
				print_object(device, port);
		}
	}
	for (size_t i = 0; everything && i < topology->nr_devices; i++) {
		if (is_unplaced(&topology->devices[i]))
			print_object(&topology->devices[i], NULL);
	}
}

int list_command(const struct options *options)
{
	struct topology *topology = topology_read();
	struct selection selection = select_ports(topology, options->operands, true);
	bool everything = !*options->operands;

	if (!everything)
		warn_of_misses(&selection);
	if (options->format == FORMAT_JSON)
		print_objects(topology, everything);
	else
		print_tree(topology, everything);
	selection_free(&selection);
	return EXIT_SUCCESS;
}
