// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support.h"

struct refusal *on_refusal;

/* The programs under test leave their memory to exit(). */
const char *__asan_default_options(void)
{
	return "detect_leaks=0";
}

void fail(const struct place *place, const char *format, ...)
{
	va_list arguments;
	char cause[1024];

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	if (on_refusal)
		longjmp(on_refusal->resume, 1);
	errx(1, "%s:%u: %s", place->path, place->line, cause);
}

char *scratch_file(const void *bytes, size_t size)
{
	static int file = -1;

	if (file < 0)
		file = memfd_create("events", 0);
	if (ftruncate(file, 0) || pwrite(file, bytes, size, 0) != size)
		err(1, "scratch file");
	return format_text("/proc/self/fd/%d", file);
}

struct table unpack_cpu(struct bytes packed, unsigned int family, unsigned int number,
			unsigned int stepping)
{
	struct iio_custom_catalogue catalogue;
	struct iio_custom_listed_model model;
	struct iio_custom_packed stream;
	struct table table = { };
	const char *unit;

	iio_custom_open_catalogue(&catalogue, packed.data, packed.size);
	if (!iio_custom_find_model(catalogue, family, number, stepping, &model))
		return table;

	table.version = model.version;
	while (iio_custom_next_unit(&model, &unit, &stream)) {
		struct iio_custom_listed_event listed = { };

		while (iio_custom_next_event(&stream, &listed)) {
			struct event event = { format_text("%s", listed.name), unit };

			memcpy(event.terms, listed.terms, sizeof(event.terms));
			memcpy(event.notes, listed.notes, sizeof(event.notes));
			table_add(&table, &event);
		}
	}
	return table;
}

bool same_event(const struct event *wanted, const struct event *got)
{
	bool same = got && !strcmp(wanted->name, got->name) && !strcmp(wanted->unit, got->unit) &&
		    !memcmp(wanted->terms, got->terms, sizeof(got->terms));

	for (int note = 0; same && note < IIO_CUSTOM_NOTES; note++)
		same = same_text(wanted->notes[note], got->notes[note]);
	if (same)
		return true;

	fprintf(stderr, "# wanted %s/", wanted->unit);
	event_print(stderr, wanted);
	if (got) {
		fprintf(stderr, "# got    %s/", got->unit);
		event_print(stderr, got);
	}
	return false;
}
