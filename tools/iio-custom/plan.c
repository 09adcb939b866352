// SPDX-License-Identifier: GPL-2.0
/*
 * A group costs one read however large it is, but runs only while all its members fit.
 *
 * Directions that compete for the same hardware counters of a box form a pool. A pool of c
 * counters can give each of n events c/n of the time, and reaches that only if the events move
 * in batches that divide both numbers: three events on two counters get 2/3 each alone, but 1/2
 * as a pair and a single. Batches of other pools and boxes that rotate in the same rhythm can
 * move along for free.
 */
#include <errno.h>
#include <unistd.h>

#include "plan.h"

/* More hardware counters than this in one pool are not looked for. */
#define MAX_POOL_SIZE 16

struct pools {
	enum direction of[NR_DIRECTIONS];	/* each pool is known by its first direction */
	unsigned int size[NR_DIRECTIONS];	/* 0 for a direction that leads none */
};

/*
 * Opens an event that is never enabled. Equal events would share a counter, so @variant goes
 * into the threshold. Returns -1 if the group can never fit.
 */
static int open_probe(const struct port *port, enum direction direction, unsigned int variant,
		      int leader)
{
	struct perf_event_attr attr = port_event(port, direction);
	int fd;

	attr.config |= IIO_CUSTOM_PREP(IIO_CUSTOM_THRESH, variant);
	fd = pmu_open(&attr, port_cpu(port), leader);
	if (fd < 0 && (errno != EINVAL || leader < 0))
		die_errno("cannot count port %s", port->entry->address);
	return fd;
}

/* Fills a group with @first. Returns the directions among @others that then find no room. */
static unsigned int probe_pool(struct pools *pools, const struct port *port, enum direction first,
			       unsigned int others)
{
	unsigned int size, members = 0;
	int fds[MAX_POOL_SIZE];

	for (size = 0; size < MAX_POOL_SIZE; size++) {
		fds[size] = open_probe(port, first, size, size ? fds[0] : -1);
		if (fds[size] < 0)
			break;
	}
	pools->size[first] = size;
	pools->of[first] = first;

	for (enum direction other = first + 1; other < NR_DIRECTIONS; other++) {
		int fd;

		if (!(others & 1 << other))
			continue;
		fd = open_probe(port, other, 0, fds[0]);
		if (fd >= 0) {
			close(fd);
			continue;
		}
		pools->of[other] = first;
		members |= 1 << other;
	}
	while (size--)
		close(fds[size]);
	return members;
}

/* All boxes are alike, so one port answers for them. */
static struct pools find_pools(const struct counter *counters, size_t count)
{
	const struct port *port = NULL;
	unsigned int unknown = 0;
	struct pools pools = {};

	for (size_t i = 0; i < count; i++) {
		if (port_cpu(counters[i].port) < 0)
			continue;
		port = counters[i].port;
		unknown |= 1 << counters[i].direction;
	}
	for (enum direction first = 0; first < NR_DIRECTIONS; first++) {
		if (unknown & 1 << first)
			unknown &= ~probe_pool(&pools, port, first, unknown);
	}
	return pools;
}

static unsigned int gcd(unsigned int a, unsigned int b)
{
	return b ? gcd(b, a % b) : a;
}

static void plan_box(const struct pools *pools, struct counter *counters, size_t count)
{
	unsigned int events[NR_DIRECTIONS] = {}, placed[NR_DIRECTIONS] = {};

	for (size_t i = 0; i < count; i++)
		events[pools->of[counters[i].direction]]++;

	for (size_t i = 0; i < count; i++) {
		enum direction pool = pools->of[counters[i].direction];
		unsigned int room = pools->size[pool] < events[pool] ? pools->size[pool] :
								       events[pool];
		unsigned int batch = gcd(events[pool], room);

		counters[i].turn = (struct turn) {
			.die = counters[i].port->die,
			.batches = events[pool] / batch,
			.at_once = room / batch,
			.batch = placed[pool]++ / batch,
		};
	}
}

void plan_turns(struct counter *counters, size_t count)
{
	struct pools pools = find_pools(counters, count);

	for (size_t first = 0, end = 0; first < count; first = end) {
		const struct port *port = counters[first].port;

		while (end < count && counters[end].port->die == port->die &&
		       counters[end].port->box == port->box)
			end++;
		plan_box(&pools, counters + first, end - first);
	}
}
