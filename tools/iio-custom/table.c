// SPDX-License-Identifier: GPL-2.0
#include <string.h>
#include <sys/param.h>

#include "table.h"

#define LABEL		"%8s %-15s %-16s"
#define EVENT		" %-*s"
#define FIGURES		" %14s %11s"
#define SHARE		" %7s\n"
#define NAME_WIDTH	16
#define NUMBER_SIZE	32

static int event_width(const struct meter *meter)
{
	size_t width = strlen("direction");

	for (size_t q = 0; q < meter->nr_quantities; q++)
		width = MAX(width, strlen(meter->quantities[q].name));
	return width;
}

void table_heading(const struct table *table)
{
	const struct meter *meter = table->meter;

	fprintf(table->file, LABEL, "time", "device", "name");
	if (table->row_per_event) {
		fprintf(table->file, EVENT FIGURES, event_width(meter), "direction",
			quantities_are_bytes(meter->quantities, meter->nr_quantities) ?
			"bytes" : "count", "rate");
	} else {
		for (size_t q = 0; q < meter->nr_quantities; q++)
			fprintf(table->file, FIGURES, meter->quantities[q].name, "rate");
	}
	fprintf(table->file, SHARE, "counted");
}

static void print_label(const struct table *table, const struct track *track)
{
	char time[NUMBER_SIZE], label[LABEL_SIZE], names[NAME_WIDTH + 1];
	__u64 ms = table->meter->elapsed / NSEC_PER_MSEC;

	snprintf(time, sizeof(time), "%llu.%03llu", ms / 1000, ms % 1000);
	fprintf(table->file, LABEL, time, track_label(label, track),
		track_names(names, sizeof(names), track));
}

static void print_figures(FILE *file, const struct quantity *quantity,
			  const struct reading *reading)
{
	char amount[NUMBER_SIZE], rate[RATE_SIZE];

	if (!reading_is_known(reading)) {
		fprintf(file, FIGURES, reading->running ? "<unknown>" : "<not counted>", "-");
		return;
	}
	snprintf(amount, sizeof(amount), "%s%llu", reading_is_exact(reading) ? "" : "~",
		 (__u64)(reading_amount(reading) + 0.5));
	fprintf(file, FIGURES, amount, reading_rate_text(rate, reading, quantity->is_bytes));
}

static void print_share(FILE *file, double share)
{
	char text[NUMBER_SIZE];

	snprintf(text, sizeof(text), "%d%%", (int)(share * 100));
	fprintf(file, SHARE, text);
}

static void print_events(const struct table *table, const struct track *track, bool total)
{
	const struct meter *meter = table->meter;

	for (size_t q = 0; q < meter->nr_quantities; q++) {
		const struct reading *reading = track_reading(track, q, total);

		if (!reading || !track_has(track, &meter->quantities[q]))
			continue;
		print_label(table, track);
		fprintf(table->file, EVENT, event_width(meter), meter->quantities[q].name);
		print_figures(table->file, &meter->quantities[q], reading);
		print_share(table->file, reading_share(reading));
	}
}

static void print_directions(const struct table *table, const struct track *track, bool total)
{
	const struct reading *to_host = track_reading(track, TO_HOST, total);
	const struct reading *to_device = track_reading(track, TO_DEVICE, total);
	static const struct reading nothing;

	if (!to_host && !to_device)
		return;
	if (!table->shows_idle && track_is_idle_on_die(track, NR_DIRECTIONS, total))
		return;
	to_host = to_host ?: &nothing;
	to_device = to_device ?: &nothing;

	print_label(table, track);
	print_figures(table->file, &table->meter->quantities[TO_HOST], to_host);
	print_figures(table->file, &table->meter->quantities[TO_DEVICE], to_device);
	print_share(table->file, MIN(reading_share(to_host), reading_share(to_device)));
}

void table_print(const struct table *table, bool total)
{
	for (size_t i = 0; i < table->meter->nr_tracks; i++) {
		if (table->row_per_event)
			print_events(table, table->meter->tracks[i], total);
		else
			print_directions(table, table->meter->tracks[i], total);
	}
}
