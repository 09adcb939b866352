// SPDX-License-Identifier: GPL-2.0
/* Reads a nanoBench config, whose lines are "event.umask[.modifier]... name". */
#include <stdlib.h>

#include "import.h"

/* A hint on scheduling, which is the kernel's business */
#define NO_TERM	IIO_CUSTOM_TERMS

static const struct modifier {
	const char *key;
	enum iio_custom_term term;
	bool has_value;
} modifiers[] = {
	{ "edg", TERM_EDGE },
	{ "inv", TERM_INV },
	{ "anyt", TERM_ANY },
	{ "cmsk", TERM_CMASK, true },
	{ "msr_rsp0", TERM_OFFCORE_RSP, true },
	{ "msr_rsp1", TERM_OFFCORE_RSP, true },
	{ "msr_3f6h", TERM_LDLAT, true },
	{ "msr_pf", TERM_FRONTEND, true },
	{ "ctr", NO_TERM, true },
	{ "takenalone", NO_TERM },
};

/* The heading says "family-model in {6-3C, 6-45}", or "DisplayModel of 06_57H and 06_85H". */
static void read_comment(struct table *table, const struct place *place, char *comment)
{
	char *rest = strstr(comment, "family-model"), *word;

	if (rest && strchr(rest, '{')) {
		rest = strchr(rest, '{');
		rest[strcspn(rest, "}")] = '\0';
		while ((word = next_word(&rest, BLANKS "{,")))
			cpus_parse(&table->cpus, place, word);
		return;
	}

	rest = strstr(comment, "displaymodel");
	while (rest && (word = next_word(&rest, BLANKS ",."))) {
		unsigned int family, model;
		int length = 0;

		if (sscanf(word, "%2x_%2xh%n", &family, &model, &length) == 2 && length)
			cpus_parse(&table->cpus, place, format_text("%u-%x", family, model));
	}
}

static void read_modifier(struct event *event, char *key)
{
	char *text = split_pair(&key);

	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++) {
		const struct modifier *modifier = &modifiers[i];
		__u64 value;

		if (strcmp(key, modifier->key))
			continue;
		if (modifier->has_value != !!text)
			fail(&event->place, "modifier '%s' %s value", key,
			     text ? "takes no" : "needs a");
		value = text ? parse_number(&event->place, key, text, 10) : 1;
		if (modifier->term == NO_TERM)
			return;
		if (event->terms[modifier->term] && event->terms[modifier->term] != value)
			fail(&event->place, "modifier '%s' contradicts an earlier one", key);
		event->terms[modifier->term] = value;
		return;
	}
	fail(&event->place, "unknown modifier '%.60s'", key);
}

/* The code ends at the first blank that is not beside a '.' or '='. */
static char *cut_name(char *line)
{
	for (char *c = line + strcspn(line, BLANKS); *c; c += strcspn(c, BLANKS)) {
		char *after = c + strspn(c, BLANKS);

		if (!strchr(".=", c[-1]) && !strchr(".=", *after)) {
			*c = '\0';
			return after;
		}
		c = after;
	}
	return NULL;
}

static void read_event(struct table *table, const struct place *place, char *line)
{
	struct event event = { .unit = "cpu", .place = *place };
	char *code, *umask, *modifier;

	line[strcspn(line, "#")] = '\0';
	event.name = cut_name(trim(line));
	code = strsep(&line, ".");
	umask = strsep(&line, ".");
	if (!event.name || !umask)
		fail(place, "expected nanoBench's 'event.umask[.modifier]... name', or a '#'");

	event.terms[TERM_EVENT] = parse_number(place, "event", trim(code), 16);
	event.terms[TERM_UMASK] = parse_number(place, "umask", trim(umask), 16);
	while ((modifier = strsep(&line, ".")))
		read_modifier(&event, modifier);
	table_add(table, &event);
}

void read_nanobench(struct table *table, struct text *text)
{
	char *line;

	while ((line = next_line(text))) {
		if (*line == '#')
			read_comment(table, &text->place, lower(line));
		else if (*line)
			read_event(table, &text->place, lower(line));
	}
}
