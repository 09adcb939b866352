// SPDX-License-Identifier: GPL-2.0
#include <time.h>

#include "json.h"
#include "records.h"

#define TIMESTAMP_SIZE 64

/* One record. The share is in hundredths of a percent, and 100% only if exact. */
struct record {
	__u64 ms;
	char timestamp[TIMESTAMP_SIZE];
	const char *label;
	const struct quantity *quantity;
	bool is_known;
	__u64 amount, rate;
	unsigned int share;
};

static bool has_counts(const struct meter *meter)
{
	return !quantities_are_bytes(meter->quantities, meter->nr_quantities);
}

void records_heading(const struct records *records)
{
	if (records->is_json)
		return;
	fputs("time,socket,port,devices,names,direction,bytes,bytes_per_second,counted_percent,",
	      records->file);
	fputs(has_counts(records->meter) ? "timestamp,count,count_per_second\n" : "timestamp\n",
	      records->file);
}

static char *csv_label(const struct track *track)
{
	char *names = new_array(strlen(track->names) + 1, 2), *end = names, *label;

	/* A spreadsheet would run a cell that starts like a formula, quoted or not. */
	if (strspn(track->names, "=+-@"))
		*end++ = '\'';
	for (const char *c = track->names; *c; c++) {
		if (*c == '"')
			*end++ = '"';
		*end++ = *c;
	}
	if (track->kind == TRACK_SUM)
		label = new_text(",%s,%s,\"%s\"", track->where, track->devices, names);
	else
		label = new_text("%u,%s,%s,\"%s\"", track->socket, track->where, track->devices,
				 names);
	free(names);
	return label;
}

static void csv_figures(FILE *file, const struct record *record, bool as_bytes)
{
	if (record->is_known && record->quantity->is_bytes == as_bytes)
		fprintf(file, ",%llu,%llu", record->amount, record->rate);
	else
		fputs(",,", file);
}

static void csv_print(const struct records *records, const struct record *record)
{
	FILE *file = records->file;

	fprintf(file, "%llu.%03llu,%s,%s", record->ms / 1000, record->ms % 1000, record->label,
		record->quantity->name);
	csv_figures(file, record, true);
	fprintf(file, ",%u.%02u,%s", record->share / 100, record->share % 100, record->timestamp);
	if (has_counts(records->meter))
		csv_figures(file, record, false);
	fputc('\n', file);
}

static char *json_label(const struct track *track)
{
	json_t *socket = track->kind == TRACK_SUM ? json_null() : json_integer(track->socket);
	json_t *object = must(json_pack("{s:o,s:s,s:o,s:o}", "socket", socket, "port", track->where,
					"devices", json_words(track->devices),
					"names", json_words(track->names)));
	char *members = must(json_dumps(object, JSON_COMPACT | JSON_EMBED));

	json_decref(object);
	return members;
}

/* The label is the only part that holds a user's text. */
static void json_print(const struct records *records, const struct record *record)
{
	const char *key = record->quantity->is_bytes ? "bytes" : "count";
	FILE *file = records->file;

	fprintf(file, "{\"time\":%llu.%03llu,%s,\"direction\":\"%s\"", record->ms / 1000,
		record->ms % 1000, record->label, record->quantity->name);
	if (record->is_known)
		fprintf(file, ",\"%s\":%llu,\"%s_per_second\":%llu", key, record->amount, key,
			record->rate);
	else
		fprintf(file, ",\"%s\":null,\"%s_per_second\":null", key, key);
	fprintf(file, ",\"counted_percent\":%u.%02u,\"timestamp\":\"%s\"}\n", record->share / 100,
		record->share % 100, record->timestamp);
}

void records_forget_labels(struct records *records)
{
	while (records->nr_labels)
		free(records->labels[--records->nr_labels]);
}

static void make_labels(struct records *records)
{
	for (size_t i = records->nr_labels; i < records->meter->nr_tracks; i++)
		*append(records->labels, records->nr_labels) =
			(records->is_json ? json_label : csv_label)(records->meter->tracks[i]);
}

static void format_timestamp(char text[TIMESTAMP_SIZE], const struct timespec *time)
{
	struct tm utc;
	size_t length = strftime(text, TIMESTAMP_SIZE, "%FT%T", gmtime_r(&time->tv_sec, &utc));

	snprintf(text + length, TIMESTAMP_SIZE - length, ".%03lluZ", time->tv_nsec / NSEC_PER_MSEC);
}

static void set_figures(struct record *record, const struct reading *reading)
{
	/* Who asks for an event by name gets its estimate however rough, as from perf. */
	record->is_known = record->quantity->is_direction ? reading_is_known(reading) :
							    !!reading->running;
	record->amount = reading_amount(reading) + 0.5;
	record->rate = reading_rate(reading) + 0.5;
	record->share = reading_share(reading) * 10000;
}

void records_print(struct records *records, bool total)
{
	const struct meter *meter = records->meter;
	struct record record = { .ms = meter->elapsed / NSEC_PER_MSEC };

	format_timestamp(record.timestamp, &meter->sampled_at);
	make_labels(records);

	for (size_t i = 0; i < meter->nr_tracks; i++) {
		for (size_t q = 0; q < meter->nr_quantities; q++) {
			const struct reading *reading = track_reading(meter->tracks[i], q, total);

			record.quantity = &meter->quantities[q];
			if (!reading || !track_has(meter->tracks[i], record.quantity))
				continue;
			record.label = records->labels[i];
			set_figures(&record, reading);
			(records->is_json ? json_print : csv_print)(records, &record);
		}
	}
}
