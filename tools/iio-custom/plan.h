/* SPDX-License-Identifier: GPL-2.0 */
/* Which counters to put in one perf group */
#ifndef PLAN_H
#define PLAN_H

#include "counter.h"

/*
 * Sets the turn of each of @counters, which are ordered by socket and box. Those with equal
 * turns can be read as one group without being counted for a smaller share of the time.
 */
void plan_turns(struct counter *counters, size_t count);

#endif /* PLAN_H */
