// SPDX-License-Identifier: GPL-2.0
/*
 * A group costs one read however large it is, but runs only while all its members fit.
 *
 * Events that compete for the same hardware counters of a box form a pool. A pool of c
 * counters can give each of n events c/n of the time, and reaches that only if the events move
 * in batches that divide both numbers: three events on two counters get 2/3 each alone, but 1/2
 * as a pair and a single. Batches of other pools and boxes that rotate in the same rhythm can
 * move along for free.
 */
#include <string.h>
#include <unistd.h>

#include "plan.h"

/* More hardware counters than this in one pool are not looked for. */
#define MAX_POOL_SIZE 16

/*
 * Opens an event that is never enabled. Equal events would share a counter, so @variant goes
 * into the threshold. Returns -1 if the group can never fit.
 */
static int open_trial(const struct alias *alias, struct place stack, unsigned int variant,
		      int leader)
{
	struct perf_event_attr attr = pmu_event(alias, stack);

	attr.config |= IIO_CUSTOM_PREP(IIO_CUSTOM_THRESH, variant);
	attr.config2 |= IIO_CUSTOM_QUIET;
	return pmu_open(&attr, pmu_cpu(stack), leader);
}

/* Fills a group with @first. The terms of @quantities that then find no room are of its pool. */
static void find_pool(struct alias *first, struct place stack, const struct quantity *quantities,
		      size_t count)
{
	int fds[MAX_POOL_SIZE];
	unsigned int room;

	for (room = 0; room < MAX_POOL_SIZE; room++) {
		fds[room] = open_trial(first, stack, room, room ? fds[0] : -1);
		if (fds[room] < 0)
			break;
	}
	if (!room)
		return;
	first->pool = first;
	first->room = room;

	for (const struct quantity *each = quantities; each < quantities + count; each++) {
		for (unsigned int i = 0; i < each->nr_terms; i++) {
			struct alias *other = each->terms[i];
			int fd;

			if (other->pool)
				continue;
			fd = open_trial(other, stack, 0, fds[0]);
			if (fd >= 0) {
				close(fd);
				continue;
			}
			other->pool = first;
			other->room = room;
		}
	}
	while (room--)
		close(fds[room]);
}

/* All boxes are alike, so the first that answers does so for all. */
static void find_pools(const struct quantity *quantities, size_t count, struct place port)
{
	struct place stack = { .die = port.die, .box = port.box };

	for (const struct quantity *each = quantities; each < quantities + count; each++) {
		for (unsigned int i = 0; i < each->nr_terms; i++) {
			if (!each->terms[i]->pool && pmu_cpu(stack) >= 0)
				find_pool(each->terms[i], stack, quantities, count);
		}
	}
}

static bool is_crowded(const struct alias *alias, const struct quantity *quantities, size_t count,
		       unsigned int nr_ports, const bool *runs_free)
{
	unsigned int events = 0;

	for (size_t q = 0; q < count; q++) {
		for (unsigned int i = 0; !runs_free[q] && i < quantities[q].nr_terms; i++) {
			if (quantities[q].terms[i]->pool == alias->pool)
				events += quantities[q].is_per_stack ? 1 : nr_ports;
		}
	}
	return events > alias->room;
}

void plan_stack(const struct quantity *quantities, size_t count, struct place port,
		unsigned int nr_ports, bool *runs_free)
{
	find_pools(quantities, count, port);
	memset(runs_free, 0, count * sizeof(*runs_free));

	for (size_t q = 0; q < count; q++) {
		const struct quantity *quantity = &quantities[q];
		bool waits = false;

		for (unsigned int i = 0; i < quantity->nr_terms; i++)
			waits |= is_crowded(quantity->terms[i], quantities, count, nr_ports,
					    runs_free);
		runs_free[q] = waits && quantity->free_running &&
			       !pmu_try(quantity->free_running, port);
	}
}

static unsigned int gcd(unsigned int a, unsigned int b)
{
	return b ? gcd(b, a % b) : a;
}

static struct turn turn_on_box(const struct counter *counter, const struct counter *first,
			       const struct counter *end)
{
	unsigned int events = 0, before = 0, room, batch;

	if (counter->is_free_running)
		return (struct turn) {};

	for (const struct counter *rival = first; rival < end; rival++) {
		if (rival->is_free_running || rival->alias->pool != counter->alias->pool)
			continue;
		events++;
		before += rival < counter;
	}
	room = counter->alias->room < events ? counter->alias->room : events;
	batch = gcd(events, room);
	return (struct turn) {
		.batches = events / batch, .at_once = room / batch, .batch = before / batch,
	};
}

void plan_turns(struct counter *counters, size_t count, bool pin)
{
	struct counter *first, *end = counters;

	for (first = counters; first < counters + count; first = end) {
		while (end < counters + count && end->place.die == first->place.die &&
		       end->place.box == first->place.box)
			end++;
		for (struct counter *counter = first; counter < end; counter++) {
			counter->turn = turn_on_box(counter, first, end);
			counter->is_pinned = pin && !counter->is_free_running &&
					     !counter_takes_turns(counter);
		}
	}
}
