// SPDX-License-Identifier: GPL-2.0
#include <jansson.h>
#include <string.h>

#include "rows.h"

#define TABLE_LABEL	"%-15s %-16s %-9s"
#define TABLE_NAMES	16
#define TIME_SIZE	48

/* A reading, rounded. The share is in hundredths of a percent, and 100% only if exact. */
struct figures {
	__u64 bytes, rate;
	unsigned int share;
};

struct layout {
	void (*heading)(FILE *file);
	char *(*label)(const struct counter *counter);
	const char *time;
	void (*figures)(FILE *file, const struct figures *figures);
	const char *not_counted;
};

static void table_heading(FILE *file)
{
	fprintf(file, "%8s " TABLE_LABEL " %14s %10s %7s\n", "time", "device", "name", "direction",
		"bytes", "rate", "counted");
}

static char *table_label(const struct counter *counter)
{
	char device[LABEL_SIZE], names[TABLE_NAMES + 1];

	return new_text(" " TABLE_LABEL, port_label(device, counter->port),
			port_names(names, sizeof(names), counter->port),
			direction_names[counter->direction]);
}

static void table_figures(FILE *file, const struct figures *figures)
{
	char rate[RATE_SIZE];

	fprintf(file, " %14llu %10s %6u%%\n", figures->bytes, format_rate(rate, figures->rate),
		figures->share / 100);
}

static void csv_heading(FILE *file)
{
	fputs("time,socket,port,devices,names,direction,bytes,bytes_per_second,counted_percent\n",
	      file);
}

static char *csv_label(const struct counter *counter)
{
	const struct port *port = counter->port;
	char *names = new_array(strlen(port->names) + 1, 2), *end = names, *label;

	/* A spreadsheet would run a cell that starts like a formula, quoted or not. */
	if (strspn(port->names, "=+-@"))
		*end++ = '\'';
	for (const char *c = port->names; *c; c++) {
		if (*c == '"')
			*end++ = '"';
		*end++ = *c;
	}
	label = new_text(",%u,%s,%s,\"%s\",%s", port->socket, port->entry->address,
			 port->addresses, names, direction_names[counter->direction]);
	free(names);
	return label;
}

static void csv_figures(FILE *file, const struct figures *figures)
{
	fprintf(file, ",%llu,%llu,%u.%02u\n", figures->bytes, figures->rate, figures->share / 100,
		figures->share % 100);
}

static json_t *json_words(const char *words)
{
	json_t *array = json_array();

	while (*words) {
		size_t length = strcspn(words, " ");

		json_array_append_new(array, json_stringn(words, length));
		words += length + (words[length] == ' ');
	}
	return array;
}

static char *json_label(const struct counter *counter)
{
	const struct port *port = counter->port;
	json_t *object = must(json_pack("{s:i,s:s,s:o,s:o,s:s}", "socket", port->socket,
					"port", port->entry->address,
					"devices", json_words(port->addresses),
					"names", json_words(port->names),
					"direction", direction_names[counter->direction]));
	char *members = must(json_dumps(object, JSON_COMPACT | JSON_EMBED));

	json_decref(object);
	return members;
}

static void json_figures(FILE *file, const struct figures *figures)
{
	fprintf(file, ",\"bytes\":%llu,\"bytes_per_second\":%llu,\"counted_percent\":%u.%02u}\n",
		figures->bytes, figures->rate, figures->share / 100, figures->share % 100);
}

static const struct layout layouts[] = {
	[FORMAT_TABLE] = {
		.heading = table_heading,
		.label = table_label,
		.time = "%4llu.%03llu",
		.figures = table_figures,
		.not_counted = "  <not counted>          -      0%\n",
	},
	[FORMAT_CSV] = {
		.heading = csv_heading,
		.label = csv_label,
		.time = "%llu.%03llu",
		.figures = csv_figures,
		.not_counted = ",,,0.00\n",
	},
	[FORMAT_JSON] = {
		.label = json_label,
		.time = "{\"time\":%llu.%03llu,",
		.figures = json_figures,
		.not_counted = ",\"bytes\":null,\"bytes_per_second\":null,\"counted_percent\":0}\n",
	},
};

void rows_start(struct rows *rows, const struct meter *meter, enum format format, FILE *file)
{
	*rows = (struct rows) {
		.meter = meter,
		.layout = &layouts[format],
		.file = file,
		.labels = new_array(meter->nr_counters, sizeof(char *)),
	};
	for (size_t i = 0; i < meter->nr_counters; i++)
		rows->labels[i] = rows->layout->label(&meter->counters[i]);
	if (rows->layout->heading)
		rows->layout->heading(file);
}

void rows_print(const struct rows *rows, __u64 elapsed, bool total)
{
	char time[TIME_SIZE];

	snprintf(time, sizeof(time), rows->layout->time, elapsed / NSEC_PER_SEC,
		 elapsed % NSEC_PER_SEC / NSEC_PER_MSEC);

	for (size_t i = 0; i < rows->meter->nr_counters; i++) {
		const struct counter *counter = &rows->meter->counters[i];
		const struct reading *reading = total ? &counter->total : &counter->last;

		fputs_unlocked(time, rows->file);
		fputs_unlocked(rows->labels[i], rows->file);
		if (!reading->running) {
			fputs_unlocked(rows->layout->not_counted, rows->file);
			continue;
		}
		rows->layout->figures(rows->file, &(struct figures) {
			.bytes = estimated_bytes(reading) + 0.5,
			.rate = reading->bytes_per_second + 0.5,
			.share = counted_share(reading) * 10000,
		});
	}
	flush_or_die(rows->file);
}
