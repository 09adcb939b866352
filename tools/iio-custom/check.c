// SPDX-License-Identifier: GPL-2.0
/* iio-custom check: reports the map, or judges it by where a device's traffic is counted */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "locate.h"
#include "prices.h"
#include "report.h"
#include "select.h"
#include "stack_map.h"

/* Queue entries and interrupts add a little to the data. */
#define TOLERANCE	0.01

/* Small reads, for a drive to fetch many commands: at least 32 bytes for each read */
#define SMALL_READS	1024
#define SMALL_READ_SIZE	4096
#define MIN_FETCHED	(SMALL_READS * 32)

static bool is_at(const struct port *port, const struct finding *finding)
{
	return port && port->die == finding->stack->die && port->box == finding->stack->box &&
	       port->parts >> finding->part & 1;
}

static void print_places(const struct port *port, const struct finding *finding)
{
	printf("\n%-12sstack %u.%u, part %u\n", "measured", finding->stack->die,
	       finding->stack->box, finding->part);
	if (!port) {
		printf("%-12sno entry\n", "map");
		return;
	}
	printf("%-12sstack %u.%u, part %s (%s)\n", "map", port->die, port->box,
	       sysfs_read(PMU_DIR "/ports/%s/part", port->entry->address),
	       sysfs_read(PMU_DIR "/ports/%s/confidence", port->entry->address));
}

/*
 * On some CPUs, ob_read may count the answers to the device's own reads. A drive that is read
 * fetches its commands, while the CPU reads nothing from it, so this shows which it is.
 */
static void compare_ob_read(struct workload drive, const struct finding *finding)
{
	struct probe fetched = probe_of("ib_read", finding->stack, 1ULL << finding->part);
	struct probe outbound = probe_of("ob_read", finding->stack, 1ULL << finding->part);

	drive.reads = SMALL_READS;
	drive.read_size = SMALL_READ_SIZE;
	probes_run(&drive, &fetched, 1);
	probes_run(&drive, &outbound, 1);
	printf("%-12s%.0f bytes beside %.0f of ib_read: %s\n", "ob_read", outbound.bytes,
	       fetched.bytes, fetched.bytes < MIN_FETCHED ? "too few to compare" :
	       outbound.bytes > fetched.bytes / 2 ? "it follows ib_read" :
						    "it does not follow ib_read");
}

/* Once more, with the events that users will open. Returns what is wrong with them, or NULL. */
static const char *judge_counts(const struct workload *drive, struct place port)
{
	struct probe probes[] = { probe_at("ib_write", port), probe_at("to_host", port) };
	bool has_to_host = !pmu_try(pmu_alias("to_host"), port);
	double error, ratio;

	probes_run(drive, probes, has_to_host ? 2 : 1);
	error = probes[0].bytes / DRIVE_BYTES - 1;
	ratio = probes[1].bytes / probes[0].bytes;
	printf("%-12s%.0f counted, %d read (%+.2f%%)\n", "bytes", probes[0].bytes, DRIVE_BYTES,
	       error * 100);
	if (has_to_host)
		printf("%-12s%.0f counted, %.4f times ib_write (its scale is %s)\n", "to_host",
		       probes[1].bytes, ratio, sysfs_read(PMU_DIR "/caps/to_host_scale"));

	if (fabs(error) > TOLERANCE)
		return "the count is off. Was the drive in use?";
	if (has_to_host && fabs(ratio - 1) > TOLERANCE)
		return "to_host is off. On this machine, use -e ib_write,ib_read.";
	return NULL;
}

/* The port, if any, that is known for sure to be at that place */
static const struct port *sure_owner(const struct topology *topology, const struct finding *finding)
{
	for (size_t i = 0; i < topology->nr_ports; i++) {
		const struct port *port = topology->ports[i];
		char *confidence;
		bool is_sure;

		if (!is_at(port, finding))
			continue;
		confidence = sysfs_read(PMU_DIR "/ports/%s/confidence", port->entry->address);
		is_sure = !strcmp(confidence, "measured") || !strcmp(confidence, "confirmed");
		free(confidence);
		if (is_sure)
			return port;
	}
	return NULL;
}

static void advise(const struct device *device, const char *fault, const struct finding *finding)
{
	char *map = fixed_stack_map(device, finding->stack, finding->part);

	printf("\nFAIL: the map %s this device. To fix it now, run\n"
	       "echo %s >" STACK_MAP_FILE "\n"
	       "To keep the fix, load the module with\nstack_map=%s\n", fault, map, map);
	free(map);
}

static bool judge(const struct topology *topology, const struct device *device,
		  const struct workload *workload)
{
	const struct port *port = device->entry ? device->entry->port : NULL, *owner;
	struct finding finding;
	const char *fault;

	if (!locate(workload, &finding))
		return false;
	print_places(port, &finding);
	if (!workload->command)
		compare_ob_read(*workload, &finding);

	if (!is_at(port, &finding)) {
		/* Nothing says that a command uses the device that was named. */
		owner = workload->command ? sure_owner(topology, &finding) : NULL;
		if (owner)
			printf("\nUNCLEAR: that is the place of %s. Does the command use it?\n",
			       owner->addresses);
		else
			advise(device, port ? "misplaces" : "lacks", &finding);
		return false;
	}
	if (workload->command) {
		puts("\nPASS: the map is right.");
		return true;
	}
	fault = judge_counts(workload, port_place(port));
	if (fault) {
		printf("\nFAIL: the map is right, but %s\n", fault);
		return false;
	}
	puts("\nPASS: the map and the count are right.");
	return true;
}

static bool check_device(const struct topology *topology, const char *typed, char **command)
{
	struct perf_event_attr trial = pmu_event(pmu_alias("ib_write"), (struct place) {});
	struct workload workload = { .command = command };
	const struct device *device;

	if (command) {
		device = find_device(topology, typed);
	} else {
		const struct name *disk = find_disk(topology, typed);

		device = device_of(topology, disk);
		workload = drive_workload(disk->text);
	}
	/* A lack of permission is to be said before the report begins. */
	close(pmu_open(&trial, 0, -1));

	report_system();
	report_path(device);
	return judge(topology, device, &workload);
}

int check_command(const struct options *options)
{
	const char *typed = options->operands[0];
	struct topology *topology;
	bool passed = true;

	if (options->command && !typed)
		errx(EXIT_USAGE, "check needs the device that the command uses");
	topology = topology_read();
	if (typed) {
		passed = check_device(topology, typed, options->command);
	} else {
		report_system();
		report_map(topology);
		report_prices();
	}
	puts("Please send this report to the maintainers of iio_custom.");
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
