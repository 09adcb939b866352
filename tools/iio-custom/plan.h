/* SPDX-License-Identifier: GPL-2.0 */
/* Which events to count, and which of them to put in one perf group */
#ifndef PLAN_H
#define PLAN_H

#include "counter.h"
#include "quantity.h"

/*
 * Says in @runs_free which of @quantities to take from free-running counters on the stack of
 * @port, for @nr_ports ports to wait as little as they can. Call it before plan_turns().
 */
void plan_stack(const struct quantity *quantities, size_t count, struct place port,
		unsigned int nr_ports, bool *runs_free);

/*
 * Sets the turn of each of @counters, which are ordered by die and box. Those of a die with equal
 * turns can be read as one group without being counted for a smaller share of the time. If @pin,
 * pins those that need no turns.
 */
void plan_turns(struct counter *counters, size_t count, bool pin);

#endif /* PLAN_H */
