// SPDX-License-Identifier: GPL-2.0
/* iio-custom export: a file for node_exporter's textfile collector */
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "meter.h"
#include "ticker.h"

#define DEFAULT_INTERVAL_MS	5000
#define DEFAULT_PATH		"/var/lib/prometheus/node-exporter/iio_custom.prom"
#define SUFFIX			".prom"

#define LABELS "socket=\"%u\",port=\"%s\",device=\"%s\",name=\"%s\",direction=\"%s\""

/* The totals of a port. They outlive its devices and its place, so they never decrease. */
struct totals {
	__u64 bdf;
	double bytes[NR_DIRECTIONS];
	__u64 counted[NR_DIRECTIONS];
	struct totals *next;
};

/* What the file says about one counter of the meter */
struct series {
	char *labels;
	double bytes, counted_seconds, coverage;
};

/* For the exit handler */
static const char *published;
static char *draft;

/* Counters that stand still would read as an idle machine, so the file goes when we do. */
static void remove_files(void)
{
	if (published)
		unlink(published);
	if (draft)
		unlink(draft);
}

static struct totals *totals_of(struct totals **list, const struct port *port)
{
	for (; *list; list = &(*list)->next) {
		if ((*list)->bdf == port->entry->bdf)
			return *list;
	}
	*list = new_array(1, sizeof(**list));
	(*list)->bdf = port->entry->bdf;
	return *list;
}

static char *label_value(const char *text)
{
	char *value = new_array(strlen(text) + 1, 2);

	for (char *end = value; *text; text++) {
		if (*text == '"' || *text == '\\')
			*end++ = '\\';
		*end++ = *text;
	}
	return value;
}

static struct series advance(struct totals *totals, const struct counter *counter)
{
	const struct port *port = counter->port;
	enum direction direction = counter->direction;
	char *names = label_value(port->names);
	struct series series;

	totals->bytes[direction] += estimated_bytes(&counter->last);
	totals->counted[direction] += counter->last.running;

	series = (struct series) {
		.labels = new_text(LABELS, port->socket, port->entry->address, port->addresses,
				   names, direction_names[direction]),
		.bytes = totals->bytes[direction],
		.counted_seconds = (double)totals->counted[direction] / NSEC_PER_SEC,
		.coverage = counted_share(&counter->last),
	};
	free(names);
	return series;
}

static void print_heading(FILE *file, const char *metric, const char *type, const char *help)
{
	fprintf(file, "# HELP iio_custom_%s %s\n# TYPE iio_custom_%s %s\n", metric, help, metric,
		type);
}

static void print_series(FILE *file, const struct series *series, size_t count)
{
	const struct series *each, *end = series + count;

	print_heading(file, "bytes_total", "counter",
		      "Payload bytes through a PCIe port; an estimate where coverage is below 1.");
	for (each = series; each < end; each++) {
		if (each->counted_seconds)
			fprintf(file, "iio_custom_bytes_total{%s} %.0f\n", each->labels,
				each->bytes);
	}
	print_heading(file, "coverage_ratio", "gauge", "Share of the last interval counted.");
	for (each = series; each < end; each++)
		fprintf(file, "iio_custom_coverage_ratio{%s} %.4f\n", each->labels, each->coverage);

	print_heading(file, "counted_seconds_total", "counter",
		      "Time counted. Its rate is the coverage over any span.");
	for (each = series; each < end; each++)
		fprintf(file, "iio_custom_counted_seconds_total{%s} %.6f\n", each->labels,
			each->counted_seconds);
}

static void print_counters(FILE *file, const struct meter *meter, struct totals **list)
{
	struct series *series = new_array(meter->nr_counters, sizeof(*series));

	for (size_t i = 0; i < meter->nr_counters; i++)
		series[i] = advance(totals_of(list, meter->counters[i].port), &meter->counters[i]);
	print_series(file, series, meter->nr_counters);
	for (size_t i = 0; i < meter->nr_counters; i++)
		free(series[i].labels);
	free(series);
}

static void print_links(FILE *file, const struct topology *topology)
{
	const char *metric = "link_capacity_bytes_per_second";

	print_heading(file, metric, "gauge",
		      "What a port's link can carry each way, packet headers included.");
	for (size_t i = 0; i < topology->nr_ports; i++) {
		const struct port *port = topology->ports[i];
		double capacity = port->selected ? port_link(port).capacity : 0;

		if (capacity)
			fprintf(file, "iio_custom_%s{port=\"%s\"} %.0f\n", metric,
				port->entry->address, capacity);
	}
}

/* Readers see the old file or the new, never a part: node_exporter skips the draft's name. */
static void publish(const char *path, const struct meter *meter, struct totals **list)
{
	char *name = new_text("%s.XXXXXX", path);
	int fd = mkostemp(name, O_CLOEXEC);
	FILE *file;

	if (fd < 0)
		die("cannot write %s (%m): point -o into node_exporter's textfile directory",
		    printable(path));
	draft = name;
	file = must(fdopen(fd, "w"));
	if (list)
		print_counters(file, meter, list);
	print_links(file, meter->topology);

	flush_or_die(file);
	if (fchmod(fd, 0644) || fclose(file) || rename(draft, path))
		die_errno("cannot write %s", printable(path));
	published = path;
	draft = NULL;
	free(name);
}

int export_command(const struct options *options)
{
	const char *path = options->output ?: DEFAULT_PATH;
	static struct totals *list;
	struct meter meter;
	int number;

	if (strcmp(strrchr(path, '.') ?: "", SUFFIX))
		errx(EXIT_USAGE, "node_exporter would skip '%s': end the file's name with %s",
		     printable(path), SUFFIX);
	meter_start(&meter, options->operands, options->directions);
	meter_move_close(&meter);
	ticker_start(options->interval_ms ?: DEFAULT_INTERVAL_MS, NULL);
	atexit(remove_files);

	/* Without counters as yet, to learn now whether the file can be written */
	publish(path, &meter, NULL);
	while ((number = ticker_wait(NULL)) == SIGALRM || number == SIGCHLD) {
		meter_sample(&meter);
		publish(path, &meter, &list);
		meter_follow_hotplug(&meter);
	}
	meter_stop(&meter);
	return EXIT_SUCCESS;
}
