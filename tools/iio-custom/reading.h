/* SPDX-License-Identifier: GPL-2.0 */
/* A stretch of time and what was counted in it */
#ifndef READING_H
#define READING_H

#include "util.h"

/* Times are in nanoseconds. */
struct reading {
	__u64 enabled;		/* the length of the stretch */
	__u64 running;		/* how much of that was counted */
	__u64 covered;		/* the intervals in it that were counted at all, together */
	double amount;		/* in those intervals, each scaled up by itself */
};

/* One interval, in which @amount was counted during @running */
struct reading reading_of(double amount, __u64 enabled, __u64 running);

/* Adds the stretch that comes after @reading. */
void reading_extend(struct reading *reading, const struct reading *next);

/* The sum of two things over the same stretch. It is as sure as the less sure of them. */
struct reading reading_sum(const struct reading *a, const struct reading *b);

/* False if it was never counted, or for too short a time to stand for the rest */
bool reading_is_known(const struct reading *reading);

/* As format_rate() gives it, after a "~" if it is an estimate */
char *reading_rate_text(char text[RATE_SIZE], const struct reading *reading, bool bytes);

static inline bool reading_is_exact(const struct reading *reading)
{
	return reading->running && reading->running >= reading->enabled;
}

static inline double reading_rate(const struct reading *reading)
{
	return reading->covered ? reading->amount * NSEC_PER_SEC / reading->covered : 0;
}

static inline double reading_amount(const struct reading *reading)
{
	return reading->covered ? reading->amount * reading->enabled / reading->covered : 0;
}

static inline double reading_share(const struct reading *reading)
{
	return reading->running ? (double)reading->running / reading->enabled : 0;
}

#endif /* READING_H */
