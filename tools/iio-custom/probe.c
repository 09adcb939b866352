// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "probe.h"

/* The background is watched for as long as the workload took, and at least this long. */
#define MIN_IDLE_NS	(50 * NSEC_PER_MSEC)

#define COUNTERS_IN_USE	"another program, such as pcm-iio, holds the counters: stop it first"

struct snapshot {
	double bytes;
	__u64 time;
};

struct probe probe_at(const char *event, struct place place)
{
	const struct alias *alias = pmu_alias(event);

	return (struct probe) {
		.attr = pmu_event(alias, place), .scale = alias->scale, .place = place,
	};
}

struct probe probe_of(const char *event, const struct stack *stack, __u64 parts)
{
	struct place place = { .die = stack->die, .box = stack->box };
	struct probe probe = probe_at(event, place);

	pmu_select_parts(&probe.attr, parts);
	return probe;
}

static struct snapshot *take_snapshots(const struct probe *probes, size_t count)
{
	struct snapshot *snapshots = new_array(count, sizeof(*snapshots));

	for (size_t i = 0; i < count; i++) {
		const struct group_values *now = pmu_read(probes[i].fd, 1);

		if (!now || now->running != now->enabled)
			die(COUNTERS_IN_USE);
		snapshots[i].bytes = now->values[0] * probes[i].scale;
		snapshots[i].time = now->enabled;
	}
	return snapshots;
}

static void open_probe(struct probe *probe)
{
	int cpu = pmu_cpu(probe->place);

	if (cpu < 0)
		die("die %u has no CPU online: bring one up and try again", probe->place.die);
	/* An estimate would prove nothing. */
	probe->attr.pinned = 1;
	probe->fd = pmu_open(&probe->attr, cpu, -1);
	if (probe->fd < 0 && errno == EBUSY)
		die(COUNTERS_IN_USE);
	if (probe->fd < 0)
		die_errno("cannot count on stack %u.%u", probe->place.die, probe->place.box);
	pmu_enable(probe->fd);
}

void probes_run(const struct workload *workload, struct probe *probes, size_t count)
{
	struct snapshot *start, *busy, *idle;
	__u64 pause;

	for (size_t i = 0; i < count; i++)
		open_probe(&probes[i]);

	start = take_snapshots(probes, count);
	workload_run(workload);
	busy = take_snapshots(probes, count);
	pause = busy->time - start->time;
	pause = pause > MIN_IDLE_NS ? pause : MIN_IDLE_NS;
	nanosleep(&(struct timespec) { pause / NSEC_PER_SEC, pause % NSEC_PER_SEC }, NULL);
	idle = take_snapshots(probes, count);

	for (size_t i = 0; i < count; i++) {
		double background = (idle[i].bytes - busy[i].bytes) / (idle[i].time - busy[i].time);

		probes[i].bytes = busy[i].bytes - start[i].bytes -
				  background * (busy[i].time - start[i].time);
		close(probes[i].fd);
	}
	free(start);
	free(busy);
	free(idle);
}
