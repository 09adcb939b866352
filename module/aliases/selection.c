// SPDX-License-Identifier: GPL-2.0
/* The aliases= parameter. */

#include <linux/moduleparam.h>

#include "internal.h"

#define SEPARATORS	",; \t\r\n"

static char *aliases = "all";
module_param(aliases, charp, 0444);
MODULE_PARM_DESC(aliases,
		 "Intel event names to publish: all (default), none, or a comma list of core, uncore and units such as iio or cha");

struct word {
	const char *start;
	size_t length;
};

static bool next_word(struct word *word)
{
	word->start = word->start ? word->start + word->length : aliases;
	word->start += strspn(word->start, SEPARATORS);
	word->length = strcspn(word->start, SEPARATORS);
	return word->length;
}

static bool word_starts(const struct word *word, const char *text, size_t length)
{
	return word->length == length && !strncasecmp(word->start, text, length);
}

static bool word_is(const struct word *word, const char *text)
{
	return word_starts(word, text, strlen(text));
}

static bool selects(const struct word *word, const char *unit)
{
	return word_is(word, "all") ||
	       word_is(word, iio_custom_is_core_unit(unit) ? "core" : "uncore") ||
	       word_starts(word, unit, iio_custom_stem_length(unit));
}

bool iio_custom_aliases_wanted(const char *unit)
{
	struct word word = { };

	while (next_word(&word)) {
		if (selects(&word, unit))
			return true;
	}
	return false;
}

/* A unit of any CPU will do, so that one modprobe.d line can serve a mixed fleet. */
static bool __init selects_anything(const struct word *word, struct iio_custom_catalogue catalogue)
{
	struct iio_custom_listed_model model;
	struct iio_custom_packed stream;
	const char *unit;

	while (iio_custom_next_model(&catalogue, &model)) {
		while (iio_custom_next_unit(&model, &unit, &stream)) {
			if (selects(word, unit))
				return true;
		}
	}
	return false;
}

int __init iio_custom_check_selection(struct iio_custom_catalogue catalogue)
{
	struct word word = { };

	if (!next_word(&word)) {
		pr_err("aliases= is empty; give all, none, core, uncore or units\n");
		return -EINVAL;
	}
	do {
		if (!word_is(&word, "none") && !selects_anything(&word, catalogue)) {
			pr_err("aliases=: '%.*s' is not all, none, core, uncore or a unit with events\n",
			       (int)word.length, word.start);
			return -EINVAL;
		}
	} while (next_word(&word));
	return 0;
}
