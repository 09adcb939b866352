// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the entries of a JSON event list: perf's array, or the "Events" of
 * Intel's object. jansson keeps no positions, so it is given one entry at a
 * time. That yields each entry's line and keeps memory flat.
 */
#include <stdlib.h>

#include "import.h"

#define VALUE_LIMIT_KIB	1024

struct scanner {
	const char *next;
	const char *line_start;
	const char *end;
	struct place place;
};

static void advance(struct scanner *scanner, size_t length)
{
	for (; length; length--) {
		if (*scanner->next++ == '\n') {
			scanner->place.line++;
			scanner->line_start = scanner->next;
		}
	}
}

static char peek(struct scanner *scanner)
{
	advance(scanner, strspn(scanner->next, " \t\n"));
	return *scanner->next;
}

static bool take(struct scanner *scanner, char mark)
{
	if (peek(scanner) != mark)
		return false;
	advance(scanner, 1);
	return true;
}

static NORETURN void fail_here(const struct scanner *scanner, const char *cause)
{
	fail(&scanner->place, "invalid JSON at column %td: %s",
	     scanner->next - scanner->line_start + 1, cause);
}

static json_t *take_value(struct scanner *scanner)
{
	size_t left = scanner->end - scanner->next, limit = VALUE_LIMIT_KIB << 10;
	json_error_t error;
	json_t *value = json_loadb(scanner->next, left < limit ? left : limit,
				   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK |
				   JSON_REJECT_DUPLICATES, &error);

	if (!value && (size_t)error.position == limit)
		fail(&scanner->place, "an entry larger than the limit of %d KiB", VALUE_LIMIT_KIB);
	advance(scanner, value || !error.position ? error.position : error.position - 1);
	if (!value)
		fail_here(scanner, error.text);
	return value;
}

static void read_entries(struct table *table, struct scanner *scanner)
{
	if (!take(scanner, '['))
		fail_here(scanner, "expected '[' to open a list of events");
	if (take(scanner, ']'))
		return;
	do {
		struct scanner start;
		char *source;
		json_t *entry;

		if (peek(scanner) != '{')
			fail_here(scanner, "expected '{' to open an event");
		start = *scanner;
		entry = take_value(scanner);
		source = strndup(start.next, scanner->next - start.next);
		read_json_entry(table, entry, source ?: "", start.place);
		free(source);
		json_decref(entry);
	} while (take(scanner, ','));
	if (!take(scanner, ']'))
		fail_here(scanner, "expected ',' or ']'");
}

static void read_members(struct table *table, struct scanner *scanner)
{
	do {
		json_t *key;

		if (peek(scanner) != '"')
			fail_here(scanner, "expected a key");
		key = take_value(scanner);
		if (!take(scanner, ':'))
			fail_here(scanner, "expected ':'");

		if (!strcasecmp(json_string_value(key), "Events"))
			read_entries(table, scanner);
		else if (!strcasecmp(json_string_value(key), "Header"))
			json_decref(take_value(scanner));
		else
			fail(&scanner->place,
			     "unknown key '%.60s'; events go in [ ] or under \"Events\"",
			     json_string_value(key));
		json_decref(key);
	} while (take(scanner, ','));
	if (!take(scanner, '}'))
		fail_here(scanner, "expected ',' or '}'");
}

void read_json(struct table *table, struct text *text)
{
	struct scanner scanner = {
		.next = text->next,
		.line_start = text->next,
		.end = text->next + strlen(text->next),
		.place = { text->place.path, 1 },
	};

	if (take(&scanner, '{'))
		read_members(table, &scanner);
	else
		read_entries(table, &scanner);
	if (peek(&scanner))
		fail_here(&scanner, "text after the end");
	free(text->next);
}
