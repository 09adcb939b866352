// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "meter.h"
#include "plan.h"
#include "select.h"

#define MAX_CPUS 8192

/* A group that waits this long is kept off by something other than our own rotation. */
#define STARVED_NS (500 * NSEC_PER_MSEC)

struct group {
	struct counter *leader, *tail;
	size_t size;
	int cpu;
	__u64 enabled, running;
	__u64 waited;		/* since it last ran */
};

static struct group *add_group(struct meter *meter, int cpu)
{
	struct group *group = &meter->groups[meter->nr_groups++];

	*group = (struct group) { .cpu = cpu };
	return group;
}

static void join(struct group *group, struct counter *counter)
{
	struct perf_event_attr attr = port_event(counter->port, counter->direction);

	counter->fd = pmu_open(&attr, group->cpu, group->leader ? group->leader->fd : -1);
	if (counter->fd < 0)
		die_errno("cannot count port %s", counter->port->entry->address);
	counter->value = 0;
	counter->next = NULL;
	*(group->leader ? &group->tail->next : &group->leader) = counter;
	group->tail = counter;
	group->size++;
}

static void open_counter(struct meter *meter, struct counter *counter)
{
	struct group *group = meter->groups, *end = group + meter->nr_groups;
	int cpu = port_cpu(counter->port);

	if (cpu < 0)
		return;
	while (group < end && memcmp(&group->leader->turn, &counter->turn, sizeof(counter->turn)))
		group++;
	join(group < end ? group : add_group(meter, cpu), counter);
}

static void add_counters(struct meter *meter, const struct port *port)
{
	for (enum direction direction = 0; direction < NR_DIRECTIONS; direction++) {
		if (!(meter->directions & 1 << direction))
			continue;
		meter->counters[meter->nr_counters++] = (struct counter) {
			.port = port,
			.direction = direction,
			.fd = -1,
			.scale = pmu_scale(direction),
		};
	}
}

static long count_uevents(void)
{
	return sysfs_number(0, "/sys/kernel/uevent_seqnum");
}

/* A meter that knows what to count, and has opened nothing yet */
static struct meter survey(char *const *devices, unsigned int directions, bool strict)
{
	struct meter meter = {
		.devices = devices, .directions = directions, .uevents = count_uevents(),
	};
	struct topology *topology = topology_read();

	select_ports(topology, devices, strict);
	meter.topology = topology;
	meter.counters = new_array(topology->nr_ports * NR_DIRECTIONS, sizeof(struct counter));
	for (size_t i = 0; i < topology->nr_ports; i++) {
		if (topology->ports[i]->selected)
			add_counters(&meter, topology->ports[i]);
	}
	return meter;
}

static void open_counters(struct meter *meter)
{
	meter->groups = new_array(meter->nr_counters, sizeof(struct group));
	meter->buffer = new_array(1, sizeof(*meter->buffer) + meter->nr_counters * sizeof(__u64));

	plan_turns(meter->counters, meter->nr_counters);
	for (size_t i = 0; i < meter->nr_counters; i++)
		open_counter(meter, &meter->counters[i]);
	for (size_t i = 0; i < meter->nr_groups; i++)
		pmu_enable(meter->groups[i].leader->fd);
}

void meter_start(struct meter *meter, char *const *devices, unsigned int directions)
{
	*meter = survey(devices, directions, true);
	if (!meter->nr_counters)
		die("no device is on a known port: 'iio-custom check DEVICE' finds a place");
	open_counters(meter);
}

static void close_group(const struct group *group)
{
	for (const struct counter *counter = group->leader; counter; counter = counter->next)
		close(counter->fd);
}

void meter_stop(struct meter *meter)
{
	for (size_t i = 0; i < meter->nr_groups; i++)
		close_group(&meter->groups[i]);
	topology_free(meter->topology);
	free(meter->counters);
	free(meter->groups);
	free(meter->buffer);
}

/* Whether the events of @meter are alive, and the ones that @fresh would open */
static bool still_serves(const struct meter *meter, const struct meter *fresh)
{
	if (meter->nr_counters != fresh->nr_counters)
		return false;
	for (size_t i = 0; i < meter->nr_counters; i++) {
		const struct port *was = meter->counters[i].port, *is = fresh->counters[i].port;

		if (!meter->counters[i].last.enabled || compare_places(was, is) ||
		    was->entry->bdf != is->entry->bdf)
			return false;
	}
	return true;
}

void meter_follow_hotplug(struct meter *meter)
{
	struct meter old = *meter, fresh;

	if (count_uevents() == meter->uevents)
		return;
	fresh = survey(meter->devices, meter->directions, false);
	if (still_serves(meter, &fresh)) {
		for (size_t i = 0; i < meter->nr_counters; i++)
			meter->counters[i].port = fresh.counters[i].port;
		meter->uevents = fresh.uevents;
		meter->topology = fresh.topology;
		fresh.topology = old.topology;
		meter_stop(&fresh);
		return;
	}
	*meter = fresh;
	pmu_forget_cpus();
	open_counters(meter);
	meter_move_close(meter);
	meter_stop(&old);
}

/* Someone else holds counters that one member needs. The other members should not wait too. */
static void split_group(struct meter *meter, struct group *group)
{
	struct counter *counter = group->leader, *next;
	int cpu = group->cpu;

	close_group(group);
	*group = (struct group) { .cpu = cpu };
	for (; counter; counter = next) {
		next = counter->next;
		if (group->leader)
			group = add_group(meter, cpu);
		join(group, counter);
		pmu_enable(counter->fd);
	}
}

/*
 * The total weighs each interval by its length, not by how much of it was counted. Scaling
 * once at the end would be wrong whenever the share and the traffic both change.
 */
static void add_interval(struct counter *counter, __u64 count, __u64 enabled, __u64 running)
{
	struct reading *last = &counter->last, *total = &counter->total;

	*last = (struct reading) { .enabled = enabled, .running = running };
	total->enabled += enabled;
	total->running += running;
	if (!running)
		return;
	last->bytes_per_second = count * counter->scale * NSEC_PER_SEC / running;
	counter->known += enabled;
	total->bytes_per_second += (last->bytes_per_second - total->bytes_per_second) * enabled /
				   counter->known;
}

static void sample_group(struct group *group, struct group_values *now)
{
	ssize_t size = sizeof(*now) + group->size * sizeof(__u64);
	const __u64 *value = now->values;
	__u64 enabled, running;

	/* The kernel breaks up a group when the last CPU of its die goes offline. */
	if (read(group->leader->fd, now, size) != size) {
		for (struct counter *counter = group->leader; counter; counter = counter->next)
			counter->last = (struct reading) {};
		return;
	}
	enabled = now->enabled - group->enabled;
	running = now->running - group->running;
	group->enabled = now->enabled;
	group->running = now->running;
	group->waited = running ? 0 : group->waited + enabled;

	for (struct counter *counter = group->leader; counter; counter = counter->next, value++) {
		add_interval(counter, *value - counter->value, enabled, running);
		counter->value = *value;
	}
}

void meter_sample(struct meter *meter)
{
	struct group *end = meter->groups + meter->nr_groups;

	for (struct group *group = meter->groups; group < end; group++) {
		sample_group(group, meter->buffer);
		if (group->waited >= STARVED_NS && group->size > 1)
			split_group(meter, group);
	}
}

void meter_move_close(const struct meter *meter)
{
	static cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
	cpu_set_t chosen[ARRAY_SIZE(allowed)] = {};
	unsigned int reads = 0, most = 0;
	int best = -1;

	if (!CPU_COUNT_S(sizeof(allowed), allowed) &&
	    sched_getaffinity(0, sizeof(allowed), allowed))
		return;

	/* The groups of a die are next to each other. */
	for (size_t i = 0; i < meter->nr_groups; i++) {
		int cpu = meter->groups[i].cpu;

		reads = i && cpu == meter->groups[i - 1].cpu ? reads + 1 : 1;
		if (reads > most && CPU_ISSET_S(cpu, sizeof(allowed), allowed)) {
			most = reads;
			best = cpu;
		}
	}
	if (best < 0)
		return;
	CPU_SET_S(best, sizeof(chosen), chosen);
	sched_setaffinity(0, sizeof(chosen), chosen);
}
