// SPDX-License-Identifier: GPL-2.0
/* Reads and applies module/events/errata.txt, which describes its own format. */
#include <fnmatch.h>

#include "import.h"

#define SEPARATORS	BLANKS ","

struct rule {
	const char *erratum;
	/* Each model's name between commas */
	const char *models;
	const char *unit;
	const char *pattern;
	/* An event matches if its terms have the bits of @value under @mask... */
	__u64 mask[IIO_CUSTOM_TERMS];
	__u64 value[IIO_CUSTOM_TERMS];
	/* ...and at least one bit of each that is given here. */
	__u64 any[IIO_CUSTOM_TERMS];
	/* It then gets the unit and the notes that @set has, and the terms that @changes marks. */
	struct event set;
	bool changes[IIO_CUSTOM_TERMS];
};

static void read_condition(struct rule *rule, const struct place *place, char *key)
{
	char *text = split_pair(&key);
	bool any = ends_with(key, "&");
	enum iio_custom_term term = find_term(format_text("%.*s", (int)strlen(key) - any, key));

	if (!text || term == IIO_CUSTOM_TERMS)
		fail(place, "a condition is term=value or term&=bits");
	if (any) {
		rule->any[term] = parse_number(place, key, text, 10);
	} else {
		rule->mask[term] = ~0ULL;
		rule->value[term] = parse_number(place, key, text, 10);
	}
}

static void read_change(struct rule *rule, char *assignment)
{
	enum iio_custom_term term;

	event_assign(&rule->set, assignment);
	/* That has cut the assignment down to its key. */
	term = find_term(assignment);
	if (term != IIO_CUSTOM_TERMS)
		rule->changes[term] = true;
}

static void add_rule(struct errata *errata, struct rule rule, const struct place *place, char *rest)
{
	char *changes = strstr(rest, "->"), *word;

	if (!changes)
		fail(place, "expected 'NAME CONDITIONS -> CHANGES'");
	*changes = '\0';
	changes += strlen("->");

	rule.set.place = *place;
	while ((word = next_word(&rest, SEPARATORS)))
		read_condition(&rule, place, word);
	while ((word = next_word(&changes, SEPARATORS)))
		read_change(&rule, word);

	errata->rules = grow(errata->rules, errata->count, sizeof(rule));
	errata->rules[errata->count++] = rule;
}

struct errata read_errata(const char *path)
{
	struct text text = read_text(path);
	struct errata errata = { };
	bool has_reason = false;
	struct rule scope = { };
	char *rest, *word;

	while ((rest = next_statement(&text))) {
		word = next_word(&rest, BLANKS);
		if (!strcasecmp(word, "erratum")) {
			scope = (struct rule){ .erratum = lower(trim(rest)) };
			check_label(&text.place, word, scope.erratum);
			has_reason = false;
		} else if (!strcasecmp(word, "reason")) {
			has_reason = scope.erratum && *trim(rest);
		} else if (!strcasecmp(word, "for")) {
			scope.unit = next_word(&rest, BLANKS);
			scope.models = ",";
			while ((word = next_word(&rest, SEPARATORS)))
				scope.models = lower(format_text("%s%s,", scope.models, word));
		} else if (!has_reason || !scope.unit) {
			fail(&text.place, "a rule needs 'erratum', 'reason' and 'for' before it");
		} else {
			scope.pattern = word;
			add_rule(&errata, scope, &text.place, lower(rest));
		}
	}
	return errata;
}

static bool matches(const struct rule *rule, const char *model, const struct event *event)
{
	if (strcasecmp(rule->unit, event->unit) || !strstr(rule->models, model))
		return false;
	for (int term = 0; term < IIO_CUSTOM_TERMS; term++) {
		if ((event->terms[term] & rule->mask[term]) != rule->value[term] ||
		    (rule->any[term] && !(event->terms[term] & rule->any[term])))
			return false;
	}
	return !fnmatch(rule->pattern, event->name, FNM_CASEFOLD);
}

void apply_errata(const struct errata *errata, const char *model, struct event *event)
{
	char between_commas[IIO_CUSTOM_NAME_SIZE];

	snprintf(between_commas, sizeof(between_commas), ",%s,", model);
	for (size_t i = 0; i < errata->count; i++) {
		const struct rule *rule = &errata->rules[i];

		if (!matches(rule, between_commas, event))
			continue;
		for (int term = 0; term < IIO_CUSTOM_TERMS; term++) {
			if (rule->changes[term])
				event->terms[term] = rule->set.terms[term];
		}
		for (int note = 0; note < IIO_CUSTOM_NOTES; note++)
			event->notes[note] = rule->set.notes[note] ?: event->notes[note];
		event->unit = rule->set.unit ?: event->unit;
		event->erratum = rule->erratum;
	}
	event_check(event);
}
