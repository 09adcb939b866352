// SPDX-License-Identifier: GPL-2.0
/*
 * Reads an opCode file of Intel PCM, whose lines are "key=value,...". Its events
 * have only a column and a row label: "IB write" and "Part0 (1st x16)" make the
 * name pcm.ib_write.part0.
 */
#include <ctype.h>
#include <stdlib.h>

#include "import.h"

#define DATA_REQ_OF_CPU	0x83
#define DATA_REQ_BY_CPU	0xc0
#define BYTES_PER_COUNT	4

enum key {
	EV_SEL, UMASK, CH_MASK, FC_MASK, EDGE_DET, INVERT, THRESH, MULTIPLIER, DIVIDER,
	/* These steer PCM's own programming of the box, which is the driver's business here. */
	CTR, EN, RESET, OVERFLOW_ENABLE,
	HNAME, VNAME, UNIT, KEYS
};

static const char * const keys[KEYS] = {
	"ev_sel", "umask", "ch_mask", "fc_mask", "edge_det", "invert", "thresh", "multiplier",
	"divider", "ctr", "en", "reset", "overflow_enable", "hname", "vname", "unit",
};

static const enum iio_custom_term terms[] = {
	[EV_SEL] = TERM_EVENT, [UMASK] = TERM_UMASK, [CH_MASK] = TERM_CH_MASK,
	[FC_MASK] = TERM_FC_MASK, [EDGE_DET] = TERM_EDGE, [INVERT] = TERM_INV,
	[THRESH] = TERM_CMASK,
};

/* The name is opCode-106.txt or opCode-6-106.txt, in decimal, with perhaps a suffix. */
static void read_file_name(struct table *table, const char *path)
{
	const char *name = strcasestr(basename(path), "opCode-");
	unsigned int first, second;
	int count;

	if (!name)
		return;
	count = sscanf(name + strlen("opCode-"), "%4u-%4u", &first, &second);
	if (count == 1)
		cpus_parse(&table->cpus, &table->place, format_text("6-%x", first));
	else if (count == 2)
		cpus_parse(&table->cpus, &table->place, format_text("%u-%x", first, second));
}

/* Drops remarks in brackets and joins the words with '_'. */
static char *label_to_name(const struct place *place, char *label)
{
	bool remark = false, gap = false;
	char *to = label;

	for (const char *from = label; *from; from++) {
		remark = *from == '(' || (remark && *from != ')');
		if (!remark && !isascii(*from))
			fail(place, "a label with a character outside ASCII cannot become a name");
		if (remark || !isalnum(*from)) {
			gap = to != label;
			continue;
		}
		if (gap)
			*to++ = '_';
		*to++ = *from;
		gap = false;
	}
	*to = '\0';
	if (!*label)
		fail(place, "a label without a letter or digit cannot become a name");
	return label;
}

static void split_line(const struct place *place, char *line, char *values[KEYS])
{
	const char *separators = strpbrk(line, ",;") ? ",;" : "\t";
	char *key;

	if (strchr(line, '#'))
		fail(place, "PCM skips a line with a '#' anywhere; put it first or remove it");

	while ((key = next_word(&line, separators))) {
		char *value = split_pair(&key);
		enum key known = 0;

		if (!value && !*key)
			continue;
		if (!value)
			fail(place, "expected key=value, not '%.60s'", key);
		while (known < KEYS && strcmp(key, keys[known]))
			known++;
		if (known == KEYS)
			fail(place, "unknown key '%.60s'", key);
		if (values[known])
			fail(place, "%s is given twice", key);
		values[known] = value;
	}
}

static void set_scale(struct event *event, __u64 multiplier, __u64 divider)
{
	__u64 code = event->terms[TERM_EVENT];
	double scale;

	if (!multiplier || !divider)
		fail(&event->place, "the multiplier and the divider must be above 0");
	if (multiplier == divider)
		return;
	scale = (double)multiplier / divider;
	event->notes[NOTE_SCALE] = format_text("%.17g", scale);
	if (scale == BYTES_PER_COUNT && (code == DATA_REQ_OF_CPU || code == DATA_REQ_BY_CPU))
		event->notes[NOTE_SCALE_UNIT] = "Bytes";
}

static void read_event(struct table *table, const struct place *place, char *line)
{
	__u64 numbers[HNAME] = { [MULTIPLIER] = 1, [DIVIDER] = 1 };
	struct event event = { .unit = "iio", .place = *place };
	char *values[KEYS] = { };

	split_line(place, line, values);
	if (!values[EV_SEL] || !values[HNAME] || !values[VNAME])
		fail(place, "an event needs ev_sel, hname and vname");
	if (values[UNIT] && strcmp(values[UNIT], event.unit))
		fail(place, "unit '%.60s' is not iio", values[UNIT]);

	for (enum key key = 0; key < HNAME; key++) {
		if (values[key])
			numbers[key] = parse_number(place, keys[key], values[key], 0);
		if (key < ARRAY_SIZE(terms))
			event.terms[terms[key]] = numbers[key];
	}
	set_scale(&event, numbers[MULTIPLIER], numbers[DIVIDER]);
	event.name = format_text("pcm.%s.%s", label_to_name(place, values[HNAME]),
				 label_to_name(place, values[VNAME]));
	table_add(table, &event);
}

void read_pcm(struct table *table, struct text *text)
{
	char *line;

	read_file_name(table, text->place.path);
	while ((line = next_statement(text))) {
		/* As in PCM, a line without '=' is a title. */
		if (strchr(line, '='))
			read_event(table, &text->place, lower(line));
	}
}
