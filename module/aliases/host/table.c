// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "table.h"

#define SEPARATORS	BLANKS ","

struct table *tables_add(struct tables *tables, const struct table *table)
{
	if (tables->count == TABLE_LIMIT)
		fail(&table->place, "more than the limit of %d tables", TABLE_LIMIT);
	tables->list = grow(tables->list, tables->count, sizeof(*table));
	tables->list[tables->count] = *table;
	return &tables->list[tables->count++];
}

void table_add(struct table *table, const struct event *event)
{
	if (table->count == TABLE_EVENT_LIMIT)
		fail(&event->place, "more than the limit of %d events for one CPU",
		     TABLE_EVENT_LIMIT);
	table->events = grow(table->events, table->count, sizeof(*event));
	table->events[table->count++] = *event;
}

void table_add_all(struct table *table, const struct table *more)
{
	for (size_t i = 0; i < more->count; i++)
		table_add(table, &more->events[i]);
}

static void read_event(struct table *table, struct event event, char *rest)
{
	char *assignment;

	if (!event.unit)
		fail(&event.place, "an event before the first 'unit' line");
	if (!strcasestr(rest, "event="))
		fail(&event.place, "%.140s has no event=", event.name);
	while ((assignment = next_word(&rest, SEPARATORS)))
		event_assign(&event, assignment);
	event_check(&event);
	table_add(table, &event);
}

static const char *read_label(const struct place *place, const char *what, char *rest)
{
	check_label(place, what, trim(rest));
	return lower(trim(rest));
}

void tables_read(struct tables *tables, struct text *text)
{
	const struct place *place = &text->place;
	struct table *table = NULL;
	const char *unit = NULL;
	char *rest, *word;

	while ((rest = next_statement(text))) {
		word = lower(next_word(&rest, BLANKS));
		if (!strcmp(word, "table")) {
			table = tables_add(tables, &(struct table){ .place = *place });
			table->name = read_label(place, word, rest);
			unit = NULL;
		} else if (!table) {
			fail(place, "expected 'table NAME', not '%.60s'", word);
		} else if (strchr(rest, '=')) {
			read_event(table, (struct event){ word, unit, .place = *place }, rest);
		} else if (!strcmp(word, "version")) {
			table->version = read_label(place, word, rest);
		} else if (!strcmp(word, "unit")) {
			unit = read_label(place, word, rest);
		} else if (!strcmp(word, "cpus")) {
			while ((word = next_word(&rest, SEPARATORS)))
				cpus_parse(&table->cpus, place, word);
		} else {
			fail(place, "unknown key '%.60s'", word);
		}
	}
}

static const char *name_space(const struct event *event)
{
	return iio_custom_is_core_unit(event->unit) ? event->unit : "";
}

static int compare_names(const struct event *a, const struct event *b)
{
	return strcmp(a->name, b->name) ?: strcmp(name_space(a), name_space(b));
}

static int by_name_then_age(const void *left, const void *right)
{
	const struct event *a = *(struct event * const *)left, *b = *(struct event * const *)right;

	return compare_names(a, b) ?: (a > b) - (a < b);
}

static int by_unit_then_name(const void *left, const void *right)
{
	const struct event *a = left, *b = right;

	return strcmp(a->unit, b->unit) ?: strcmp(a->name, b->name);
}

void table_settle(struct table *table, enum clash clash)
{
	struct event **sorted = resize(NULL, table->count, sizeof(*sorted));
	struct table settled = { };

	for (size_t i = 0; i < table->count; i++)
		sorted[i] = &table->events[i];
	qsort(sorted, table->count, sizeof(*sorted), by_name_then_age);

	for (size_t i = 0; i < table->count; i++) {
		const struct event *event = sorted[i];

		if (i + 1 == table->count || compare_names(event, sorted[i + 1]))
			table_add(&settled, event);
		else if (clash == CLASH_FAILS && !same_encoding(event, sorted[i + 1]))
			fail(&sorted[i + 1]->place, "%s has two encodings; the other is at %s:%u",
			     event->name, event->place.path, event->place.line);
	}
	if (settled.count)
		qsort(settled.events, settled.count, sizeof(*settled.events), by_unit_then_name);

	free(sorted);
	free(table->events);
	table->events = settled.events;
	table->count = settled.count;
}

size_t table_unit_size(const struct table *table, size_t first)
{
	size_t low = first, high = table->count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (strcmp(table->events[middle].unit, table->events[first].unit))
			high = middle;
		else
			low = middle + 1;
	}
	return low - first;
}

const struct event *table_find(const struct table *table, const struct event *event)
{
	const struct event *found = NULL;
	struct event key = *event;

	for (size_t first = 0, size; first < table->count && !found; first += size) {
		size = table_unit_size(table, first);
		key.unit = table->events[first].unit;
		if (!compare_names(&key, event))
			found = bsearch(&key, table->events + first, size, sizeof(key),
					by_unit_then_name);
	}
	return found;
}

bool table_has_unit(const struct table *table, const char *unit)
{
	for (size_t first = 0; first < table->count; first += table_unit_size(table, first)) {
		if (!strcmp(table->events[first].unit, unit))
			return true;
	}
	return false;
}

void table_print(FILE *file, const struct table *table)
{
	fprintf(file, "table %s\n", table->name);
	if (table->version)
		fprintf(file, "version %s\n", table->version);
	fputs("cpus", file);
	cpus_print(file, &table->cpus);
	fputc('\n', file);

	for (size_t i = 0; i < table->count; i++) {
		const struct event *event = &table->events[i];

		if (!i || strcmp(event->unit, event[-1].unit))
			fprintf(file, "\nunit %s\n", event->unit);
		event_print(file, event);
	}
}
