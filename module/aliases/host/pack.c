// SPDX-License-Identifier: GPL-2.0
/* Writes the packed catalogue that catalogue.h describes. */
#include <stdlib.h>

#include "pack.h"

struct packer {
	struct bytes streams;
	struct bytes models;
};

static void put_bytes(struct bytes *bytes, const void *data, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		bytes->data = grow(bytes->data, bytes->size, 1);
		bytes->data[bytes->size++] = ((const __u8 *)data)[i];
	}
}

static void put_number(struct bytes *bytes, __u64 number)
{
	do {
		__u8 byte = (number & 0x7f) | (number > 0x7f ? 0x80 : 0);

		put_bytes(bytes, &byte, 1);
		number >>= 7;
	} while (number);
}

static void put_string(struct bytes *bytes, const char *string)
{
	put_bytes(bytes, string, strlen(string) + 1);
}

static void put_sized(struct bytes *bytes, struct bytes part)
{
	put_number(bytes, part.size);
	put_bytes(bytes, part.data, part.size);
	free(part.data);
}

static void put_event(struct bytes *stream, const struct event *event, const struct event *previous)
{
	__u64 terms = 0, notes = 0;
	size_t shared = 0;

	while (event->name[shared] && event->name[shared] == previous->name[shared])
		shared++;
	put_number(stream, shared);
	put_string(stream, event->name + shared);

	for (int i = 0; i < IIO_CUSTOM_TERMS; i++)
		terms |= (__u64)(event->terms[i] != previous->terms[i]) << i;
	for (int i = 0; i < IIO_CUSTOM_NOTES; i++)
		notes |= (__u64)!same_text(event->notes[i], previous->notes[i]) << i;
	put_number(stream, terms | notes << IIO_CUSTOM_TERMS);

	for (int i = 0; i < IIO_CUSTOM_TERMS; i++) {
		if (terms >> i & 1)
			put_number(stream, event->terms[i]);
	}
	for (int i = 0; i < IIO_CUSTOM_NOTES; i++) {
		if (notes >> i & 1)
			put_string(stream, event->notes[i] ?: "");
	}
}

static void put_unit(struct packer *packer, struct bytes *units, const struct event *events,
		     size_t count)
{
	static const struct event none = { .name = "" };
	struct bytes stream = { }, *streams = &packer->streams;
	const __u8 *known = NULL;

	for (size_t i = 0; i < count; i++)
		put_event(&stream, &events[i], i ? &events[i - 1] : &none);

	/* Related CPUs have whole units in common. */
	if (streams->size)
		known = memmem(streams->data, streams->size, stream.data, stream.size);
	put_string(units, events->unit);
	put_number(units, known ? (size_t)(known - streams->data) : streams->size);
	put_number(units, stream.size);
	if (!known)
		put_bytes(streams, stream.data, stream.size);
	free(stream.data);
}

/*
 * Where a recent perf has a core name in its own tables, it ignores the alias in
 * sysfs. A corrected event therefore gets a second name, which perf cannot know.
 */
static void add_second_names(struct table *table)
{
	for (size_t i = 0, count = table->count; i < count; i++) {
		struct event event = table->events[i];

		if (same_text(event.notes[NOTE_UNUSABLE], IIO_CUSTOM_REVISED))
			event.notes[NOTE_UNUSABLE] = NULL;
		if (!event.erratum || event.notes[NOTE_UNUSABLE] ||
		    !iio_custom_is_core_unit(event.unit))
			continue;
		event.name = format_text(IIO_CUSTOM_NAME_PREFIX "%s", event.name);
		table_add(table, &event);
	}
	table_settle(table, CLASH_FAILS);
}

static void put_model(struct packer *packer, const struct tables *tables, const struct cpus *cpus)
{
	struct bytes ids = { }, units = { };
	struct table merged = { };
	const char *version = "";

	for (size_t i = 0; i < tables->count; i++) {
		const struct table *table = &tables->list[i];

		if (!cpus_within(cpus, &table->cpus).count)
			continue;
		table_add_all(&merged, table);
		if (table->version && !ends_with(version, table->version))
			version = *version ? format_text("%s+%s", version, table->version) :
					     format_text("%s-%s", table->name, table->version);
	}
	table_settle(&merged, CLASH_LAST_WINS);
	add_second_names(&merged);

	for (size_t i = 0; i < cpus->count; i++) {
		put_number(&ids, cpus->list[i].family);
		put_number(&ids, cpus->list[i].model);
		put_number(&ids, cpus->list[i].steppings);
	}
	for (size_t first = 0, size; first < merged.count; first += size) {
		size = table_unit_size(&merged, first);
		put_unit(packer, &units, merged.events + first, size);
	}

	put_string(&packer->models, version);
	put_sized(&packer->models, ids);
	put_sized(&packer->models, units);
	free(merged.events);
}

/* Takes from @left its first CPU and every other that exactly the same tables name. */
static struct cpus take_alike(struct cpus *left, const struct tables *tables)
{
	struct cpu first = left->list[0];
	struct cpus alike = *left, sample = { &first, 1 };

	first.steppings &= -first.steppings;
	for (size_t i = 0; i < tables->count; i++) {
		const struct cpus *named = &tables->list[i].cpus;

		alike = cpus_within(&sample, named).count ? cpus_within(&alike, named) :
							    cpus_outside(&alike, named);
	}
	*left = cpus_outside(left, &alike);
	return alike;
}

struct bytes pack_catalogue(const struct tables *tables)
{
	struct bytes catalogue = { };
	struct packer packer = { };
	struct cpus left = { };

	for (size_t i = 0; i < tables->count; i++)
		cpus_add_all(&left, &tables->list[i].cpus);
	while (left.count) {
		struct cpus alike = take_alike(&left, tables);

		put_model(&packer, tables, &alike);
	}

	put_sized(&catalogue, packer.streams);
	put_bytes(&catalogue, packer.models.data, packer.models.size);
	free(packer.models.data);
	return catalogue;
}
