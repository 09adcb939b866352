// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: share DRIVER
 *
 * How much of the time events are counted when they outnumber the counters,
 * and how wrong that makes their scaled counts.
 */
#include <math.h>

#include "ports.h"

#define MONITORS	8

static double least_share(struct monitor *monitor)
{
	double least = 1;

	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		least = fmin(least, count_share(probe_count(probe)));
	return 100 * least;
}

static double mean_error(struct monitor *monitor)
{
	struct { struct count count; __u64 truth; } last[MAX_PORTS * KINDS];
	double sum = 0;

	for (int interval = 0; interval <= INTERVALS; interval++) {
		on_all_dies(monitor_read, monitor);
		for (int i = 0; i < monitor->nr_probes; i++) {
			struct count now = probe_count(&monitor->probes[i]), step = now;
			__u64 truth = lab_total(monitor->probes[i].subject);

			if (interval) {
				step.value -= last[i].count.value;
				step.enabled -= last[i].count.enabled;
				step.running -= last[i].count.running;
				sum += error_of(count_estimate(step), truth - last[i].truth);
			}
			last[i].count = now;
			last[i].truth = truth;
		}
		await_phase(SECOND);
	}
	return sum / INTERVALS / monitor->nr_probes;
}

/* Single events are listed kind by kind, as on a perf command line. */
static void measure_ports(const struct ports *ports, bool grouped)
{
	struct monitor *monitor = monitor_new(grouped);
	char work[64];

	for (int i = 0; i < ports->count * KINDS; i++)
		monitor_add(monitor, grouped ? port_event(ports->at[i / KINDS], i % KINDS) :
			    port_event(ports->at[i % ports->count], i / ports->count));
	on_all_dies(monitor_open, monitor);
	await_phase(SECOND);
	on_all_dies(monitor_enable, monitor);
	await_phase(SECOND);
	ports_start_bursts(ports);

	snprintf(work, sizeof(work), "%s.%s", ports->name, grouped ? "group" : "single");
	record(work, "error", mean_error(monitor));
	record(work, "share", least_share(monitor));
	record(work, "limit", ports_share_limit(ports));
	lab_quiet();
	on_all_dies(monitor_close, monitor);
	monitor_free(monitor);
}

static void measure_monitors(void)
{
	struct monitor *monitors[MONITORS];
	double least = 100;

	for (int i = 0; i < MONITORS; i++) {
		monitors[i] = monitor_new(true);
		monitor_add_totals(monitors[i]);
		on_all_dies(monitor_open, monitors[i]);
		on_all_dies(monitor_enable, monitors[i]);
	}
	pause_ns(SECOND);
	for (int i = 0; i < MONITORS; i++) {
		on_all_dies(monitor_read, monitors[i]);
		least = fmin(least, least_share(monitors[i]));
	}
	record("monitors", "share", least);
	record("monitors", "limit", 100);
}

int main(int argc, char **argv)
{
	choose_driver(argv[1]);
	run_on(reading_cpu[0]);
	for (enum layout layout = 0; layout < LAYOUTS; layout++) {
		struct ports ports = ports_of(layout);

		measure_ports(&ports, false);
		measure_ports(&ports, true);
	}
	measure_monitors();
	return 0;
}
