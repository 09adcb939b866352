/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_IMPORT_H
#define IIO_CUSTOM_IMPORT_H

#include <jansson.h>

#include "../../module/aliases/host/table.h"

#define ERRATA_FILE	"errata.txt"
#define TABLE_SUFFIX	".events"

/* The "unusable" note of a counter that Intel's lists name but give no encoding for */
#define NO_ENCODING	"no-encoding"
/* The kernel's event code for the fixed and free-running counters of the uncore */
#define UNCORE_FIXED	0xff

/* One input file. An event for which the file names no unit has the unit "cpu". */
struct event_file {
	/* Its CPUs are those that the file's text or name gives by number. */
	struct table table;
	/* The format has no way to write a frontend value or a umask above 8 bits. */
	bool narrow;
};

struct errata {
	struct rule *rules;
	size_t count;
};

/* formats.c: tells the format by content */
struct event_file read_event_file(const char *path);

void read_json(struct table *table, struct text *text);
/* @source is the text that @entry was parsed from, starting at @place. */
void read_json_entry(struct table *table, json_t *entry, const char *source, struct place place);
void read_nanobench(struct table *table, struct text *text);
void read_pcm(struct table *table, struct text *text);

struct errata read_errata(const char *path);
/* Corrects and then checks an event of the model with the built-in table @model. */
void apply_errata(const struct errata *errata, const char *model, struct event *event);

/* One table for each Intel model in a Linux source tree */
struct tables import_linux(const char *tree, const struct errata *errata);

/* What a user's files are read against */
struct base {
	struct tables tables;
	struct errata errata;
};

struct base read_base(const char *directory);

/* @files are PATH or PATH@CPUS; @default_cpus, or NULL, serves those that name no CPU. */
struct tables import_files(char **files, const char *default_cpus, const struct base *base);

/* The CPUs and the core type that a file's events are meant for */
struct target {
	struct cpus cpus;
	const char *core_type;
};

struct target parse_target(const struct place *place, const char *words, const struct base *base);
struct target target_of_path(const char *path, const struct base *base);

#endif /* IIO_CUSTOM_IMPORT_H */
