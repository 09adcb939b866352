// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: sample DRIVER
 *
 * The cost of reading a set of events once, and of its whole life.
 */
#include "ports.h"

/* How far the reader is from the CPU that the driver names */
enum reader { OWN, NEIGHBOUR };

/* In counts a second, so 4 GB/s */
#define RATE	1000000000

/* Getting to each die's CPU is not part of the cost. */
static struct cost measure(void (*work)(struct monitor *, int), struct monitor *monitor,
			   enum reader reader)
{
	struct cost rounds[ROUNDS] = {};

	for (int die = 0; die < dies; die++) {
		run_on(reading_cpu[die] + reader);
		settle();
		for (struct cost *round = rounds; round < rounds + ROUNDS; round++) {
			await_phase(TICKS);
			cost_begin(round);
			work(monitor, die);
			cost_end(round);
		}
	}
	return cost_median(rounds, ROUNDS);
}

static void live(struct monitor *monitor, int die)
{
	monitor_open(monitor, die);
	monitor_enable(monitor, die);
	monitor_disable(monitor, die);
	monitor_close(monitor, die);
}

static void add_cha_event(struct monitor *monitor)
{
	for (int die = 0; die < dies; die++) {
		struct lab_event reads = { die, LAB_CHA, LAB_ALL, LAB_NONE, 0x50, 0x01 };

		if (ours) {
			monitor_add(monitor, reads);
			continue;
		}
		for (int box = -1; next_box(die, LAB_CHA, &box);) {
			reads.box = box;
			monitor_add(monitor, reads);
		}
	}
}

static void record_work(const char *set, const char *what, struct cost cost,
			const struct monitor *monitor)
{
	char work[64];

	snprintf(work, sizeof(work), "%s.%s.%s", set, monitor->grouped ? "group" : "single", what);
	record_cost(work, cost);
}

static void measure_set(const char *set, void (*add)(struct monitor *), bool grouped)
{
	struct monitor *monitor = monitor_new(grouped);
	struct ports drives = ports_of(OCCUPIED);

	for (int i = 0; i < drives.count * KINDS; i++)
		lab_steady(port_event(drives.at[i / KINDS], i % KINDS), RATE);
	add(monitor);
	on_all_dies(monitor_open, monitor);
	on_all_dies(monitor_enable, monitor);
	/* A monitor that has been running for a while */
	pause_ns(SECOND);
	record_work(set, "own", measure(monitor_read, monitor, OWN), monitor);
	record_work(set, "neighbour", measure(monitor_read, monitor, NEIGHBOUR), monitor);
	lab_quiet();
	monitor_verify(monitor);
	on_all_dies(monitor_close, monitor);

	record_work(set, "life", measure(live, monitor, OWN), monitor);
	monitor_free(monitor);
}

int main(int argc, char **argv)
{
	choose_driver(argv[1]);
	for (int grouped = 0; grouped <= 1; grouped++) {
		measure_set("totals", monitor_add_totals, grouped);
		measure_set("stacks", monitor_add_stacks, grouped);
	}
	if (pmu_exists("uncore_cha_0"))
		measure_set("cha", add_cha_event, false);
	return 0;
}
