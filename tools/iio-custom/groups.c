// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "groups.h"

/* A group that waits this long is kept off by something other than our own rotation. */
#define STARVED_NS (500 * NSEC_PER_MSEC)

/* How far perf's clock may fall behind ours in an interval of @ns */
#define CLOCK_SLACK(ns) (NSEC_PER_MSEC + (ns) / 64)

struct group {
	struct counter *leader, *tail;
	size_t size;
	int cpu;
	__u64 enabled, running;
	__u64 waited;		/* since it last ran */
};

static bool join(struct group *group, struct counter *counter)
{
	struct perf_event_attr attr = pmu_event(counter->alias, counter->place);

	attr.pinned = counter->is_pinned;
	attr.config |= counter->is_nice ? IIO_CUSTOM_NICE : 0;
	/* One that does not fit in a group is tried again alone. */
	if (group->leader)
		attr.config2 |= IIO_CUSTOM_QUIET;
	counter->fd = pmu_open(&attr, group->cpu, group->leader ? group->leader->fd : -1);
	counter->refusal = counter->fd < 0 ? errno : 0;
	if (counter->fd < 0)
		return false;
	counter->value = 0;
	counter->next = NULL;
	*(group->leader ? &group->tail->next : &group->leader) = counter;
	group->tail = counter;
	group->size++;
	return true;
}

/* Makes @group one of @counter alone, in place of what it was. */
static bool lead(struct group *group, struct counter *counter)
{
	*group = (struct group) { .cpu = pmu_cpu(counter->place) };
	counter->fd = -1;
	return group->cpu >= 0 && join(group, counter);
}

static void close_group(const struct group *group)
{
	for (const struct counter *counter = group->leader; counter; counter = counter->next)
		close(counter->fd);
}

/* A pinned event is placed at once or fails, so it goes alone and takes no other with it. */
static bool start_pinned(struct groups *groups, struct counter *counter)
{
	struct group *group = &groups->array[groups->count];

	if (!lead(group, counter))
		return false;
	pmu_enable(counter->fd);
	if (!pmu_read(counter->fd, 1)) {
		close_group(group);
		counter->lost_pin = true;
		return false;
	}
	groups->count++;
	return true;
}

static bool moves_with(const struct counter *leader, const struct counter *counter)
{
	return !leader->is_pinned && !leader->lost_pin && !counter->lost_pin &&
	       leader->place.die == counter->place.die &&
	       !memcmp(&leader->turn, &counter->turn, sizeof(counter->turn));
}

static void open_counter(struct groups *groups, struct counter *counter)
{
	struct group *end = groups->array + groups->count;

	if (counter->is_pinned && start_pinned(groups, counter))
		return;
	counter->is_pinned = false;

	/* Where pools overlap, a group that the planner thought of may not fit. */
	for (struct group *group = groups->array; group < end; group++) {
		if (moves_with(group->leader, counter) && join(group, counter))
			return;
	}
	if (lead(end, counter))
		groups->count++;
	groups->has_refusals |= counter->refusal;
}

void groups_open(struct groups *groups, struct counter *counters, size_t count)
{
	*groups = (struct groups) {
		.counters = counters,
		.nr_counters = count,
		.array = new_array(count, sizeof(struct group)),
	};
	for (size_t i = 0; i < count; i++)
		open_counter(groups, &counters[i]);
	for (size_t i = 0; i < groups->count; i++)
		pmu_enable(groups->array[i].leader->fd);
	groups->read_at = now_ns();
}

void groups_close(struct groups *groups)
{
	for (size_t i = 0; i < groups->count; i++)
		close_group(&groups->array[i]);
	free(groups->array);
}

/* Someone else holds counters that one member needs. The other members should not wait too. */
static void split_group(struct groups *groups, struct group *group)
{
	struct counter *counter = group->leader, *next;

	close_group(group);
	*group = groups->array[--groups->count];
	/* The events may have been moved off the CPU on which they were opened. */
	pmu_forget_cpus();
	for (; counter; counter = next) {
		next = counter->next;
		if (!lead(&groups->array[groups->count], counter)) {
			groups->is_broken = true;
			continue;
		}
		groups->count++;
		pmu_enable(counter->fd);
	}
}

/*
 * At least @passed nanoseconds have gone by since the last read. When the last CPU of a die goes
 * offline, the kernel breaks up its groups and stops their clocks; then this returns false.
 */
static bool read_group(struct group *group, __u64 passed)
{
	const struct group_values *now = pmu_read(group->leader->fd, group->size);
	const __u64 *value;
	__u64 enabled, running;
	bool is_alive;

	if (!now)
		return false;
	value = now->values;
	enabled = now->enabled - group->enabled;
	running = now->running - group->running;
	is_alive = enabled && enabled + CLOCK_SLACK(passed) >= passed;
	group->enabled = now->enabled;
	group->running = now->running;
	group->waited = running ? 0 : group->waited + enabled;

	for (struct counter *counter = group->leader; counter; counter = counter->next, value++) {
		counter->step = reading_of((*value - counter->value) * counter->alias->scale,
					   is_alive ? enabled : passed, running);
		counter->value = *value;
	}
	return is_alive;
}

void groups_read(struct groups *groups)
{
	__u64 passed = now_ns() - groups->read_at;

	for (size_t i = 0; i < groups->nr_counters; i++)
		groups->counters[i].step = reading_of(0, passed, 0);
	for (size_t i = 0; i < groups->count; i++)
		groups->is_broken |= !read_group(&groups->array[i], passed);

	/* From the end, since a split moves the last group and adds new ones after it */
	for (size_t i = groups->count; i--;) {
		if (groups->array[i].waited >= STARVED_NS && groups->array[i].size > 1)
			split_group(groups, &groups->array[i]);
	}
	groups->read_at = now_ns();
}

void groups_move_close(const struct groups *groups)
{
	static cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
	cpu_set_t chosen[ARRAY_SIZE(allowed)] = {};
	unsigned int most = 0;
	int best = -1;

	if (!CPU_COUNT_S(sizeof(allowed), allowed) &&
	    sched_getaffinity(0, sizeof(allowed), allowed))
		return;

	for (size_t i = 0; i < groups->count; i++) {
		int cpu = groups->array[i].cpu;
		unsigned int reads = 0;

		for (size_t other = i; other < groups->count; other++)
			reads += groups->array[other].cpu == cpu;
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
