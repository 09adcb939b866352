/* SPDX-License-Identifier: GPL-2.0 */
/* What a piece of work costs the whole machine, by the lab's own tallies */
#ifndef BENCH_COST_H
#define BENCH_COST_H

#include "lib/lab.h"

#define MS	1000000ULL
#define SECOND	(1000 * MS)
/* A whole number of timer ticks, whatever HZ is */
#define TICKS	(20 * MS)
/* A cost is the median of this many, which leaves out the timer ticks that hit some. */
#define ROUNDS	7

enum metric {
	INSTRUCTIONS,
	ACCESSES,
	CALLS,
	METRICS
};

struct cost {
	double of[METRICS];
};

/* Together these add what happens between them to @cost. */
void cost_begin(struct cost *cost);
void cost_end(struct cost *cost);

struct cost cost_median(const struct cost *rounds, int count);

/* The benchmark's output: lines of "WORK METRIC VALUE" */
void record(const char *work, const char *metric, double value);
void record_cost(const char *work, struct cost cost);

void run_on(int cpu);
void pause_ns(__u64 ns);
/*
 * Sleeps until just after the next multiple of @period on the kernel's clock.
 * Work that starts then meets ticks and rotations at the same points in every run.
 */
void await_phase(__u64 period);
/* Lets the kernel finish the deferred work that earlier steps left. */
void settle(void);

#endif
