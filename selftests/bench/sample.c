// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: sample DRIVER [brief]
 *
 * The cost of reading a set of events once, and of its whole life.
 */
#include "cost.h"
#include "monitor.h"

enum reader { OWN, NEIGHBOUR, REMOTE, READERS };

static const char *const reader_names[READERS] = { "own", "neighbour", "remote" };

static int cpu_of(enum reader reader, int die)
{
	if (reader == OWN)
		return reading_cpu[die];
	return reading_cpu[reader == REMOTE ? (die + 1) % dies : die] + 1;
}

/* Getting to each die's CPU is not part of the cost. */
static struct cost measure(void (*work)(struct monitor *, int), struct monitor *monitor,
			   enum reader reader)
{
	struct cost rounds[ROUNDS] = {};

	for (int die = 0; die < dies; die++) {
		run_on(cpu_of(reader, die));
		settle();
		for (struct cost *round = rounds; round < rounds + ROUNDS; round++) {
			/* Far more than the millisecond for which a check is trusted */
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
	int boxes = 0;

	for (int die = 0; die < dies; die++)
		boxes += __builtin_popcountll(lab_boxes(die, LAB_IIO));
	snprintf(work, sizeof(work), "%s.%s.%s", set, monitor->grouped ? "group" : "single", what);
	record_cost(work, cost);
	record(work, "descriptors", monitor->nr_probes);
	record(work, "checks-a-box", (cost.of[MSR_READS] - cost.of[IIO_COUNTER_READS]) / boxes);
}

static void measure_set(const char *set, void (*add)(struct monitor *), bool grouped,
			enum reader furthest)
{
	struct monitor *monitor = monitor_new(grouped);

	add(monitor);
	on_all_dies(monitor_open, monitor);
	on_all_dies(monitor_enable, monitor);
	for (enum reader reader = OWN; reader <= furthest; reader++)
		record_work(set, reader_names[reader], measure(monitor_read, monitor, reader),
			    monitor);
	monitor_verify(monitor);
	on_all_dies(monitor_close, monitor);

	record_work(set, "life", measure(live, monitor, OWN), monitor);
	monitor_free(monitor);
}

int main(int argc, char **argv)
{
	choose_driver(argv[1]);
	if (argv[2]) {
		measure_set("sockets", monitor_add_totals, true, OWN);
		return 0;
	}
	for (int grouped = 0; grouped <= 1; grouped++) {
		measure_set("totals", monitor_add_totals, grouped, REMOTE);
		measure_set("stacks", monitor_add_stacks, grouped, REMOTE);
	}
	if (pmu_exists("uncore_cha_0"))
		measure_set("cha", add_cha_event, false, REMOTE);
	return 0;
}
