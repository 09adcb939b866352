// SPDX-License-Identifier: GPL-2.0
/* Random events. */
#include <stdlib.h>

#include "support.h"

unsigned int random_below(unsigned int limit)
{
	static bool seeded;

	if (!seeded)
		srandom(atoi(getenv("SEED") ?: "1"));
	seeded = true;
	return random() % limit;
}

unsigned int rounds(unsigned int usual)
{
	return getenv("ROUNDS") ? atoi(getenv("ROUNDS")) : usual;
}

/* Often zero or all ones, where faults live */
static __u64 random_bits(unsigned int bits)
{
	__u64 value = 0;

	switch (random_below(4)) {
	case 0:
		return 0;
	case 1:
		return ~0ULL >> (64 - bits);
	}
	for (int i = 0; i < 4; i++)
		value = value << 16 | random_below(1 << 16);
	return value >> (64 - bits) >> random_below(bits);
}

static void fill(struct event *event, enum iio_custom_term term, unsigned int bits)
{
	event->terms[term] = random_bits(bits);
}

static void fill_core(struct event *event, enum format format)
{
	static const enum iio_custom_term extras[] = {
		TERM_OFFCORE_RSP, TERM_LDLAT, TERM_FRONTEND
	};
	static const char * const units[] = { "cpu", "cpu_core", "cpu_atom" };
	enum iio_custom_term extra = extras[random_below(ARRAY_SIZE(extras))];

	event->unit = format == NANOBENCH ? "cpu" : units[random_below(ARRAY_SIZE(units))];
	fill(event, TERM_UMASK, 16);
	fill(event, TERM_CMASK, 8);
	fill(event, TERM_ANY, 1);
	fill(event, extra, iio_custom_terms[extra].bits);
	if (format != NANOBENCH)
		fill(event, TERM_PERIOD, 63);
}

static void fill_iio(struct event *event)
{
	event->unit = "iio";
	fill(event, TERM_UMASK, 8);
	fill(event, TERM_CMASK, 12);
	fill(event, TERM_CH_MASK, 12);
	fill(event, TERM_FC_MASK, 3);
}

static void fill_uncore(struct event *event, enum format format)
{
	static const char * const units[] = { "cha", "cbox", "qpi", "imc_free_running_1" };

	event->unit = units[random_below(ARRAY_SIZE(units))];
	fill(event, TERM_EVENT, 9);
	fill(event, TERM_UMASK, 40);
	if (format == INTEL_JSON) {
		event->terms[TERM_CONFIG1] = random_bits(32) << 32;
		return;
	}
	fill(event, TERM_CONFIG1, 64);
	fill(event, TERM_FILTER_OPC, 9);
	if (random_below(2)) {
		event->notes[NOTE_SCALE] = random_below(2) ? "64" : "6.103515625e-5";
		event->notes[NOTE_SCALE_UNIT] = random_below(2) ? "MiB/sec" : NULL;
	}
}

struct table random_table(enum format format, unsigned int count)
{
	static const char * const stems[] = { "l2", "l2_miss", "l2_miss_any", "tor_inserts" };
	struct table table = { .name = "random", .version = "v1" };

	cpus_add(&table.cpus, (struct cpu){ 19, 1, ALL_STEPPINGS });
	for (unsigned int i = 0; i < count; i++) {
		unsigned int kind = format == NANOBENCH ? 0 : format == PCM ? 1 : random_below(3);
		struct event event = { };

		event.name = format_text("%s%s.n%u", format == PCM ? "pcm." : "",
					 stems[random_below(ARRAY_SIZE(stems))], i);
		fill(&event, TERM_EVENT, 8);
		fill(&event, TERM_EDGE, 1);
		fill(&event, TERM_INV, 1);
		if (kind == 0)
			fill_core(&event, format);
		else if (kind == 1)
			fill_iio(&event);
		else
			fill_uncore(&event, format);
		table_add(&table, &event);
	}
	return table;
}
