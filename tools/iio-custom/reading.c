// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "reading.h"

/* About twenty turns. A few turns can miss a burst, or take it for the rule. */
#define MIN_SAMPLE_NS	(75 * NSEC_PER_MSEC)

/* With this much counted there is little to guess, however short the stretch. */
#define NEARLY_ALL	0.9

struct reading reading_of(double amount, __u64 enabled, __u64 running)
{
	if (!running)
		return (struct reading) { .enabled = enabled };
	return (struct reading) {
		.enabled = enabled,
		.running = running,
		.covered = enabled,
		.amount = amount * enabled / running,
	};
}

/*
 * Each interval weighs by its length, not by how much of it was counted. Scaling once at the end
 * would be wrong whenever the share and the traffic both change.
 */
void reading_extend(struct reading *reading, const struct reading *next)
{
	reading->enabled += next->enabled;
	reading->running += next->running;
	reading->covered += next->covered;
	reading->amount += next->amount;
}

struct reading reading_sum(const struct reading *a, const struct reading *b)
{
	struct reading sum = reading_share(a) < reading_share(b) ? *a : *b;

	if (sum.running) {
		sum.covered = sum.enabled;
		sum.amount = reading_amount(a) + reading_amount(b);
	}
	return sum;
}

bool reading_is_known(const struct reading *reading)
{
	return reading->running >= MIN_SAMPLE_NS || reading_share(reading) >= NEARLY_ALL;
}

char *reading_rate_text(char text[RATE_SIZE], const struct reading *reading, bool bytes)
{
	format_rate(text, reading_rate(reading), bytes);
	if (!reading_is_exact(reading)) {
		memmove(text + 1, text, strlen(text) + 1);
		*text = '~';
	}
	return text;
}
