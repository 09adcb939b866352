// SPDX-License-Identifier: GPL-2.0
/* iio-custom check: finds where a drive's traffic is really counted, and judges the map by it */
#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "commands.h"
#include "probe.h"
#include "select.h"
#include "stack_map.h"

/* Queue entries and interrupts add a little to the data. */
#define TOLERANCE	0.01

/* A stack or part has seen the drive if it counts this much, and the others far less. */
#define MIN_SIGNAL	(PROBE_BYTES / 16)
#define MIN_LEAD	4

/* Where the bytes were seen */
struct finding {
	const struct stack *stack;
	unsigned int part;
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

static void print_machine(const struct device *device, const struct drive *drive)
{
	const char *position = NULL;
	struct utsname system;
	__u64 bdf;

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
	print_fact("drive", new_text("%s", drive->path));

	for (const char *title = "device"; next_function_up(device->path, &position, &bdf);
	     title = "behind") {
		int length = strcspn(position, "/");

		printf("%-12s%.*s [%04lx:%04lx]\n", title, length, position,
		       sysfs_number(0, PCI_DIR "/%.*s/vendor", length, position),
		       sysfs_number(0, PCI_DIR "/%.*s/device", length, position));
	}
}

static struct probe part_probe(const struct stack *stack, __u64 parts)
{
	struct probe probe = { .attr = pmu_event(IB_WRITE), .socket = stack->socket };

	pmu_select_parts(&probe.attr, stack->box, parts);
	return probe;
}

/* The index of the one probe that saw the drive. If there is none, gives the verdict and -1. */
static int clear_winner(const struct probe *probes, size_t count, const char *what)
{
	size_t best = 0;

	for (size_t i = 1; i < count; i++) {
		if (probes[i].bytes > probes[best].bytes)
			best = i;
	}
	if (!count || probes[best].bytes < MIN_SIGNAL) {
		printf("\nFAIL: no %s saw the bytes.\n", what);
		return -1;
	}
	for (size_t i = 0; i < count; i++) {
		if (i != best && fabs(probes[i].bytes) * MIN_LEAD > probes[best].bytes) {
			printf("\nUNCLEAR: several %ss were busy. Try a quieter moment.\n", what);
			return -1;
		}
	}
	return best;
}

static bool find_stack(const struct drive *drive, struct finding *finding)
{
	size_t count;
	const struct stack *stacks = stacks_read(&count);
	struct probe *probes = new_array(count, sizeof(*probes));
	int winner;

	for (size_t i = 0; i < count; i++)
		probes[i] = part_probe(&stacks[i], 0);
	probes_run(drive, probes, count);

	printf("\nstack  root bus  kind         inbound bytes while reading %d\n", PROBE_BYTES);
	for (size_t i = 0; i < count; i++)
		printf("%2u.%-2u  %-8s  %-11s %14.0f\n", stacks[i].socket, stacks[i].box,
		       stacks[i].root_bus, stacks[i].kind, probes[i].bytes);
	winner = clear_winner(probes, count, "stack");
	free(probes);
	if (winner >= 0)
		finding->stack = &stacks[winner];
	return winner >= 0;
}

static bool find_part(const struct drive *drive, struct finding *finding)
{
	unsigned int count = pmu_nr_parts();
	struct probe *probes = new_array(count, sizeof(*probes));
	int winner;

	printf("\npart of stack %u.%u\n", finding->stack->socket, finding->stack->box);
	/* One read each, since a box can watch only a few parts at a time */
	for (unsigned int part = 0; part < count; part++) {
		probes[part] = part_probe(finding->stack, 1ULL << part);
		probes_run(drive, &probes[part], 1);
		printf("%2u %40.0f\n", part, probes[part].bytes);
	}
	winner = clear_winner(probes, count, "part");
	finding->part = winner;
	free(probes);
	return winner >= 0;
}

/* Prints both places, and returns whether they agree. */
static bool compare_with_map(const struct port *port, const struct finding *finding)
{
	printf("\n%-12sstack %u.%u, part %u\n", "measured", finding->stack->socket,
	       finding->stack->box, finding->part);
	if (!port) {
		printf("%-12sno entry\n", "map");
		return false;
	}
	printf("%-12sstack %u.%u, part %s (%s)\n", "map", port->socket, port->box,
	       sysfs_read(PMU_DIR "/ports/%s/part", port->entry->address),
	       sysfs_read(PMU_DIR "/ports/%s/confidence", port->entry->address));
	return port->socket == finding->stack->socket && port->box == finding->stack->box &&
	       port->parts >> finding->part & 1;
}

static bool judge(const struct device *device, const struct drive *drive)
{
	const struct port *port = device->entry ? device->entry->port : NULL;
	struct finding finding;
	struct probe probe;
	double error;

	if (!find_stack(drive, &finding) || !find_part(drive, &finding))
		return false;
	if (!compare_with_map(port, &finding)) {
		printf("\nFAIL: the map %s this drive. To fix it, load the module with\n%s\n",
		       port ? "misplaces" : "lacks",
		       fixed_stack_map(device, finding.stack, finding.part));
		return false;
	}

	/* Once more, with the event that users will open */
	probe = (struct probe) { .attr = port_event(port, IB_WRITE), .socket = port->socket };
	probes_run(drive, &probe, 1);
	error = probe.bytes / PROBE_BYTES - 1;
	printf("%-12s%.0f counted, %d read (%+.2f%%)\n", "bytes", probe.bytes, PROBE_BYTES,
	       error * 100);
	if (fabs(error) > TOLERANCE) {
		puts("\nFAIL: the map is right, but the count is off. Was the drive in use?");
		return false;
	}
	puts("\nPASS: the map and the count are right.");
	return true;
}

int check_command(const struct options *options)
{
	struct topology *topology = topology_read();
	const struct name *disk = find_disk(topology, options->operands[0]);
	struct perf_event_attr trial = pmu_event(IB_WRITE);
	const struct device *device = device_of(topology, disk);
	struct drive drive = drive_open(disk->text);
	bool passed;

	/* A lack of permission is to be said before the report begins. */
	close(pmu_open(&trial, pmu_cpu(0), -1));

	print_machine(device, &drive);
	passed = judge(device, &drive);
	puts("Please send this report to the maintainers of iio_custom.");
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
