// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <sys/utsname.h>

#include "report.h"
#include "stack_map.h"

#define IDS_SIZE	sizeof("ffff:ffff")
#define PORT_COLUMNS	"%-14s %-9s  %-9s %-9s %-9s %s\n"

struct tally {
	unsigned int measured, contradicted, refused;
};

static void print_fact(const char *title, char *value)
{
	char *text = printable(value && *value ? value : "-");

	printf("%-12s%s\n", title, text);
	free(text);
	free(value);
}

/* A field of the first CPU in /proc/cpuinfo */
static char *cpu_field(const char *key)
{
	FILE *file = fopen("/proc/cpuinfo", "re");
	char line[256], *value = NULL;

	if (!file)
		return NULL;
	while (!value && fgets(line, sizeof(line), file)) {
		char *rest = line;

		if (!strcmp(strsep(&rest, "\t"), key) && rest) {
			rest += strspn(rest, "\t: ");
			value = must(strndup(rest, strcspn(rest, "\n")));
		}
	}
	fclose(file);
	return value;
}

void report_system(void)
{
	struct utsname system;

	uname(&system);
	print_fact("iio-custom", new_text(VERSION));
	print_fact("kernel", new_text("%s", system.release));
	print_fact("cpu", cpu_field("model name"));
	print_fact("model", cpu_field("model"));
	print_fact("stepping", cpu_field("stepping"));
	print_fact("board", sysfs_try_read("/sys/class/dmi/id/product_name"));
	print_fact("firmware", sysfs_try_read("/sys/class/dmi/id/bios_version"));
	print_fact("platform", sysfs_try_read(PMU_DIR "/identifier"));
	print_fact("source", sysfs_try_read(PMU_DIR "/caps/source"));
	print_fact("stack_map", current_stack_map());
	print_fact("measure", sysfs_try_read(MODULE_DIR "/parameters/measure"));
}

/* The vendor and device id of the function whose address @text starts with */
static char *read_ids(char ids[IDS_SIZE], const char *text)
{
	int length = strcspn(text, "/");
	__u16 vendor = sysfs_number(-1, PCI_DIR "/%.*s/vendor", length, text);
	__u16 device = sysfs_number(-1, PCI_DIR "/%.*s/device", length, text);

	snprintf(ids, IDS_SIZE, "%04x:%04x", vendor, device);
	return ids;
}

void report_path(const struct device *device)
{
	const char *position = NULL;
	char ids[IDS_SIZE];
	__u64 bdf;

	for (const char *title = "device"; next_function_up(device->path, &position, &bdf);
	     title = "behind")
		printf("%-12s%.*s [%s]\n", title, (int)strcspn(position, "/"), position,
		       read_ids(ids, position));
}

static void report_stacks(void)
{
	size_t count;
	const struct stack *stacks = stacks_read(&count);

	puts("\nstack  socket  slot     root bus  kind         confidence");
	for (const struct stack *stack = stacks; stack < stacks + count; stack++)
		printf("%2u.%-2u  %-6u  %-7s  %-8s  %-11s  %s\n", stack->die, stack->box,
		       stack->socket, stack->slot, stack->root_bus, stack->kind, stack->confidence);
}

static void report_devices_below(const struct topology *topology, const struct device *port)
{
	size_t length = strlen(port->path);
	char ids[IDS_SIZE];

	for (size_t i = 0; i < topology->nr_devices; i++) {
		const struct device *device = &topology->devices[i];

		if (device->physical || strncmp(device->path, port->path, length) ||
		    device->path[length] != '/')
			continue;
		printf("  %-13s%s  class %06lx\n", device->address, read_ids(ids, device->address),
		       sysfs_number(0, PCI_DIR "/%s/class", device->address));
	}
}

/* "DIE.BOX.PARTS", as the module spells the other places */
static char *place_in_force(const char *address)
{
	char *parts = sysfs_read(PMU_DIR "/ports/%s/part", address);
	char *place = new_text("%ld.%ld.%s", sysfs_number(-1, PMU_DIR "/ports/%s/die", address),
			       sysfs_number(-1, PMU_DIR "/ports/%s/box", address), parts);

	free(parts);
	return place;
}

/* Returns false, and prints nothing, if the module does not list @address as a port. */
static bool report_port(const char *address, struct tally *tally)
{
	char *confidence = sysfs_try_read(PMU_DIR "/ports/%s/confidence", address);
	const char *dir = confidence ? PMU_DIR "/ports" : PMU_DIR "/refused_ports";
	char *table = sysfs_try_read("%s/%s/table_place", dir, address);
	char *measured, *in_force, ids[IDS_SIZE];

	if (!table) {
		free(confidence);
		return false;
	}
	measured = sysfs_read("%s/%s/measured_place", dir, address);
	in_force = confidence ? place_in_force(address) : NULL;
	printf(PORT_COLUMNS, address, read_ids(ids, address), table, measured, in_force ?: "none",
	       confidence ?: "refused");

	tally->refused += !confidence;
	if (strcmp(measured, "unknown")) {
		tally->measured++;
		tally->contradicted += strcmp(table, "unknown") && strcmp(table, measured);
	}
	free(confidence);
	free(table);
	free(measured);
	free(in_force);
	return true;
}

void report_map(const struct topology *topology)
{
	struct tally tally = {};

	report_stacks();
	printf("\n" PORT_COLUMNS, "port", "id", "table", "measured", "in force", "confidence");
	for (size_t i = 0; i < topology->nr_devices; i++) {
		if (report_port(topology->devices[i].address, &tally))
			report_devices_below(topology, &topology->devices[i]);
	}
	printf("\nPorts: %u measured, %u against the table, %u refused.\n",
	       tally.measured, tally.contradicted, tally.refused);
}
