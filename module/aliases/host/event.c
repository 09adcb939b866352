// SPDX-License-Identifier: GPL-2.0
/* An event's fields: setting, checking and printing them. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "event.h"

#define NAME_LIMIT	120
static_assert(NAME_LIMIT + sizeof(IIO_CUSTOM_NAME_PREFIX) <= IIO_CUSTOM_NAME_SIZE, "no room");

/* perf keeps a unit in 31 bytes, with its line end */
#define LABEL_LIMIT	30

static const char * const note_keys[IIO_CUSTOM_NOTES] = {
	[NOTE_SCALE]		= "scale",
	[NOTE_SCALE_UNIT]	= "scale_unit",
	[NOTE_UNUSABLE]		= "unusable",
};

#define PERF_MODIFIERS	"behkpu"

/* Words that perf takes for an event or a term of its own */
static const char * const perf_words[] = {
	"access", "accesses", "bpc", "bpu", "branch", "branches", "branch_type", "btb", "config",
	"config1", "config2", "config3", "config4", "cpu", "cs", "cycles", "dtlb", "dummy",
	"duration_time", "faults", "freq", "inherit", "instructions", "itlb", "l1d", "l1i", "l2",
	"llc", "load", "loads", "mem", "migrations", "miss", "misses", "name", "node", "nr", "ops",
	"overwrite", "percore", "prefetch", "prefetches", "read", "reference", "refs", "store",
	"stores", "system_time", "time", "user_time", "write",
};

enum iio_custom_term find_term(const char *spelling)
{
	enum iio_custom_term term;

	for (term = 0; term < IIO_CUSTOM_TERMS; term++) {
		const char * const *spellings = iio_custom_terms[term].spellings;

		for (int i = 0; i < IIO_CUSTOM_SPELLINGS && spellings[i]; i++) {
			if (!strcasecmp(spelling, spellings[i]))
				return term;
		}
	}
	return term;
}

void event_assign(struct event *event, char *key)
{
	char *value = split_pair(&key);
	enum iio_custom_term term = find_term(lower(key));

	if (!value)
		fail(&event->place, "expected key=value, not '%.60s'", key);

	for (int note = 0; note < IIO_CUSTOM_NOTES; note++) {
		if (!strcmp(key, note_keys[note])) {
			event->notes[note] = note == NOTE_SCALE_UNIT ? value : lower(value);
			return;
		}
	}
	if (term != IIO_CUSTOM_TERMS)
		event->terms[term] = parse_number(&event->place, key, value, 10);
	else if (!strcmp(key, "counters"))
		event->counters = parse_number(&event->place, key, value, 10);
	else if (!strcmp(key, "unit"))
		event->unit = lower(value);
	else if (!strcmp(key, "erratum"))
		event->erratum = lower(value);
	else
		fail(&event->place, "unknown key '%.60s'", key);
}

static bool taken_by_perf(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(perf_words); i++) {
		if (!strcmp(name, perf_words[i]))
			return true;
	}
	return find_term(name) != IIO_CUSTOM_TERMS ||
	       (name[0] == 'r' && consists_of(name + 1, HEX_DIGITS)) ||
	       consists_of(name, PERF_MODIFIERS);
}

static const char *name_fault(const struct event *event)
{
	const char *name = event->name;

	if (strlen(name) > NAME_LIMIT)
		return "is longer than 120 characters";
	if (!strspn(name, LOWER_CASE))
		return "does not start with a letter";
	if (!consists_of(name, LOWER_CASE DIGITS "_."))
		return "has a character other than letters, digits, '_' and '.'";
	if (ends_with(name, ".scale") || ends_with(name, ".unit") || ends_with(name, ".snapshot"))
		return "ends like the companion file of an alias";

	/* An uncore name is published behind a prefix, where it can clash with nothing. */
	if (!iio_custom_is_core_unit(event->unit))
		return NULL;
	if (starts_with(name, IIO_CUSTOM_NAME_PREFIX) || starts_with(name, "unc_"))
		return "is an uncore name, but the event has no uncore unit";
	return taken_by_perf(name) ? "means something else to perf" : NULL;
}

static unsigned int term_bits(const struct event *event, enum iio_custom_term term)
{
	bool core = iio_custom_is_core_unit(event->unit);
	bool iio = !strcmp(event->unit, "iio");

	if ((core || iio) && term == TERM_EVENT)
		return 8;
	if ((core || iio) && term == TERM_UMASK)
		return core ? 16 : 8;
	if (core && term == TERM_CMASK)
		return 8;
	return iio_custom_terms[term].bits;
}

static void check_terms(const struct event *event)
{
	const __u64 *terms = event->terms;

	for (int term = 0; term < IIO_CUSTOM_TERMS; term++) {
		unsigned int bits = term_bits(event, term);

		if (bits < 64 && terms[term] >> bits)
			fail(&event->place, "%s: %s=%#llx is too wide for %u bits", event->name,
			     iio_custom_terms[term].spellings[0], terms[term], bits);
	}
	if (!!terms[TERM_OFFCORE_RSP] + !!terms[TERM_LDLAT] + !!terms[TERM_FRONTEND] > 1)
		fail(&event->place, "%s: an event has only one extra register", event->name);
}

void check_label(const struct place *place, const char *what, const char *label)
{
	char folded[LABEL_LIMIT + 1];

	if (!label)
		return;
	if (snprintf(folded, sizeof(folded), "%s", label) > LABEL_LIMIT ||
	    !consists_of(lower(folded), LOWER_CASE DIGITS "_.+-/%"))
		fail(place, "%s '%.60s' is not 1 to %d letters, digits or _.+-/%%", what, label,
		     LABEL_LIMIT);
}

static void check_scale(const struct event *event)
{
	const char *scale = event->notes[NOTE_SCALE];
	double factor;
	char *end;

	if (!scale)
		return;
	factor = strtod(scale, &end);
	if (*end || !isnormal(factor) || factor < 0)
		fail(&event->place, "%s: scale '%s' is not a positive number", event->name, scale);
}

void event_check(const struct event *event)
{
	const char *fault;

	if (!strspn(event->unit, LOWER_CASE) || !consists_of(event->unit, LOWER_CASE DIGITS "_"))
		fail(&event->place, "'%.60s' is not the name of a unit", event->unit);
	check_label(&event->place, "unit", event->unit);

	fault = name_fault(event);
	if (fault)
		fail(&event->place, "name '%.140s' %s", event->name, fault);

	check_terms(event);
	for (int note = 0; note < IIO_CUSTOM_NOTES; note++)
		check_label(&event->place, note_keys[note], event->notes[note]);
	check_label(&event->place, "erratum", event->erratum);
	check_scale(event);
}

bool same_text(const char *a, const char *b)
{
	return !strcmp(a ?: "", b ?: "");
}

bool same_encoding(const struct event *a, const struct event *b)
{
	for (int term = 0; term < IIO_CUSTOM_TERMS; term++) {
		if (term != TERM_PERIOD && a->terms[term] != b->terms[term])
			return false;
	}
	return !strcmp(a->unit, b->unit);
}

void event_print(FILE *file, const struct event *event)
{
	fprintf(file, "%s event=0x%llx", event->name, event->terms[TERM_EVENT]);
	for (int term = 0; term < IIO_CUSTOM_TERMS; term++) {
		if (term != TERM_EVENT && term != TERM_PERIOD && event->terms[term])
			fprintf(file, ",%s=0x%llx", iio_custom_terms[term].spellings[0],
				event->terms[term]);
	}
	if (event->terms[TERM_PERIOD])
		fprintf(file, " period=%llu", event->terms[TERM_PERIOD]);
	if (event->counters)
		fprintf(file, " counters=0x%llx", event->counters);
	for (int note = 0; note < IIO_CUSTOM_NOTES; note++) {
		if (event->notes[note])
			fprintf(file, " %s=%s", note_keys[note], event->notes[note]);
	}
	if (event->erratum)
		fprintf(file, " erratum=%s", event->erratum);
	fputc('\n', file);
}
