// SPDX-License-Identifier: GPL-2.0
/* Imports the user's own files as tables that override the built-in ones. */
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "import.h"

/* The version of the user's tables, and the erratum of each event that they change */
#define USER	"user"

struct import {
	const struct base *base;
	struct target fallback;
	/* Whether some file is for one of the fallback's CPUs */
	bool fallback_used;
	struct tables tables;
};

/* Takes from the built-in event of the same name what the file's format cannot say. */
static void complete(struct event *event, const struct event *built_in, bool narrow)
{
	const __u64 *known = built_in->terms;
	__u64 *terms = event->terms;

	if (same_text(event->notes[NOTE_UNUSABLE], NO_ENCODING) ||
	    (terms[TERM_EVENT] == UNCORE_FIXED && !terms[TERM_UMASK] &&
	     known[TERM_EVENT] == UNCORE_FIXED)) {
		struct place place = event->place;

		*event = *built_in;
		event->place = place;
	}

	if (narrow && terms[TERM_EVENT] == known[TERM_EVENT] &&
	    terms[TERM_UMASK] == (known[TERM_UMASK] & 0xff)) {
		terms[TERM_UMASK] = known[TERM_UMASK];
		terms[TERM_FRONTEND] = terms[TERM_FRONTEND] ?: known[TERM_FRONTEND];
	}
	terms[TERM_PERIOD] = terms[TERM_PERIOD] ?: known[TERM_PERIOD];
}

static const char *core_unit(const struct event *event, const struct table *model,
			     const char *core_type)
{
	bool hybrid = table_has_unit(model, "cpu_core");

	if (!strcmp(event->unit, "cpu") && (hybrid || !model->count)) {
		if (hybrid && !core_type)
			fail(&event->place,
			     "%s is hybrid; add cpu_core or cpu_atom to EVENTS_CPU or after FILE@",
			     model->name);
		return core_type ?: event->unit;
	}
	if (model->count && !table_has_unit(model, event->unit))
		fail(&event->place, "%s has no %.60s PMU; is the file for another CPU?",
		     model->name, event->unit);
	return event->unit;
}

/* Two files that share a CPU must not disagree on a name. */
static void check_against_earlier(const struct tables *earlier, const struct table *table)
{
	struct table both = { };

	for (size_t i = 0; i < earlier->count; i++) {
		if (!cpus_within(&table->cpus, &earlier->list[i].cpus).count)
			continue;
		table_add_all(&both, &earlier->list[i]);
		table_add_all(&both, table);
		table_settle(&both, CLASH_FAILS);
		both.count = 0;
	}
	free(both.events);
}

static void import_for_model(struct import *import, const struct event_file *file,
			     const struct target *target, const struct table *model)
{
	struct table table = {
		.name = model->name,
		.version = USER,
		.cpus = cpus_within(&target->cpus, &model->cpus),
		.place = file->table.place,
	};

	if (!table.cpus.count)
		return;
	for (size_t i = 0; i < file->table.count; i++) {
		struct event event = file->table.events[i];
		const struct event *built_in;

		if (iio_custom_is_core_unit(event.unit))
			event.unit = core_unit(&event, model, target->core_type);
		built_in = table_find(model, &event);
		if (built_in)
			complete(&event, built_in, file->narrow);
		apply_errata(&import->base->errata, model->name, &event);
		if (built_in && !event.erratum)
			event.erratum = same_encoding(&event, built_in) ? built_in->erratum : USER;
		table_add(&table, &event);
	}
	table_settle(&table, CLASH_FAILS);
	check_against_earlier(&import->tables, &table);
	tables_add(&import->tables, &table);
}

static void fill_gaps(struct target *target, struct target from)
{
	if (!target->cpus.count)
		target->cpus = from.cpus;
	target->core_type = target->core_type ?: from.core_type;
}

static void import_file(struct import *import, char *path)
{
	char *words = access(path, F_OK) ? strrchr(path, '@') : NULL;
	const struct tables *models = &import->base->tables;
	struct table unlisted = { .name = "unlisted" };
	struct place place = { path };
	struct target target = { };
	struct event_file file;

	if (words) {
		*words++ = '\0';
		target = parse_target(&place, words, import->base);
	}
	file = read_event_file(path);
	if (!file.table.count)
		fail(&place, "no events");

	fill_gaps(&target, (struct target){ file.table.cpus });
	fill_gaps(&target, target_of_path(path, import->base));
	fill_gaps(&target, import->fallback);
	if (!target.cpus.count)
		fail(&file.table.events->place,
		     "no CPU: the file names none, so give one, as in EVENTS_CPU=6-6a");
	import->fallback_used |= cpus_within(&target.cpus, &import->fallback.cpus).count;

	unlisted.cpus = target.cpus;
	for (size_t i = 0; i < models->count; i++) {
		import_for_model(import, &file, &target, &models->list[i]);
		unlisted.cpus = cpus_outside(&unlisted.cpus, &models->list[i].cpus);
	}
	import_for_model(import, &file, &target, &unlisted);
}

struct tables import_files(char **files, const char *default_cpus, const struct base *base)
{
	struct place place = { "EVENTS_CPU" };
	struct import import = { base, parse_target(&place, default_cpus ?: "", base) };

	for (; *files; files++)
		import_file(&import, *files);
	if (import.fallback.cpus.count && !import.fallback_used)
		fail(&place, "every file names another CPU; to overrule one, write FILE@%.60s",
		     default_cpus);
	return import.tables;
}

static int is_table(const struct dirent *entry)
{
	return ends_with(entry->d_name, TABLE_SUFFIX);
}

struct base read_base(const char *directory)
{
	struct base base = { .errata = read_errata(format_text("%s/" ERRATA_FILE, directory)) };
	struct dirent **names;
	int count = scandir(directory, &names, is_table, alphasort);

	for (int i = 0; i < count; i++) {
		struct text text = read_text(format_text("%s/%s", directory, names[i]->d_name));

		tables_read(&base.tables, &text);
	}
	for (size_t i = 0; i < base.tables.count; i++)
		table_settle(&base.tables.list[i], CLASH_FAILS);
	return base;
}
