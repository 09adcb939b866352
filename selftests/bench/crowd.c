// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: crowd DRIVER EVENTS
 *
 * What that many different events cost when they take turns on one socket.
 */
#include <err.h>
#include <math.h>

#include "cost.h"
#include "iio_custom.h"
#include "latency.h"
#include "monitor.h"

#define PARTS	8

static struct monitor *crowd_of(int events)
{
	struct monitor *monitor = monitor_new(false);

	/* When parts and kinds run out, a threshold keeps events from sharing a counter. */
	for (int n = 0; monitor->nr_probes < events; n++) {
		const struct kind *kind = &kinds[n % KINDS];

		for (int box = -1; next_box(0, LAB_IIO, &box);) {
			struct probe *probe;

			if (monitor->nr_probes == events)
				break;
			probe = monitor_add(monitor, lab_iio(0, box, n / KINDS % PARTS, kind->event,
							     kind->umask));
			probe->attr.config |= IIO_CUSTOM_PREP(IIO_CUSTOM_THRESH, n / KINDS / PARTS);
		}
	}
	return monitor;
}

/* A step that changes nothing can have several rounds. */
static void measure(const char *what, void (*step)(struct monitor *, int), struct monitor *monitor,
		    int rounds)
{
	struct cost costs[ROUNDS] = {};
	char work[64];

	for (int i = 0; i < rounds; i++) {
		settle();
		cost_begin(&costs[i]);
		step(monitor, 0);
		cost_end(&costs[i]);
	}
	snprintf(work, sizeof(work), "crowd.%d.%s", monitor->nr_probes, what);
	record(work, "instructions-an-event",
	       round(cost_median(costs, rounds).of[INSTRUCTIONS] / monitor->nr_probes));
}

static __u64 enabled_at;

static void enable(struct monitor *monitor, int die)
{
	enabled_at = lab_now();
	monitor_enable(monitor, die);
}

static void wait_a_second(struct monitor *monitor, int die)
{
	pause_ns(SECOND);
}

/* While it takes turns, through one of the driver's polls, and while one more event passes */
static void measure_latency(struct monitor *monitor)
{
	__u64 to_poll = SECOND - (lab_now() - enabled_at + 10 * MS) % SECOND;
	struct monitor *visitor = crowd_of(1);
	char work[64];

	snprintf(work, sizeof(work), "crowd.%d", monitor->nr_probes);
	pause_ns(to_poll);
	latency_begin();
	pause_ns(40 * MS);
	record(work, "irqs-off-running", latency_end());

	latency_begin();
	for (int round = 0; round < ROUNDS; round++) {
		monitor_open(visitor, 0);
		monitor_enable(visitor, 0);
		monitor_read(visitor, 0);
		monitor_close(visitor, 0);
	}
	record(work, "irqs-off-changing", latency_end());
	monitor_free(visitor);
}

int main(int argc, char **argv)
{
	struct monitor *monitor;

	if (argc != 3)
		errx(2, "usage: crowd DRIVER EVENTS");
	choose_driver(argv[1]);
	run_on(reading_cpu[0]);
	monitor = crowd_of(atoi(argv[2]));

	/* The first time, the kernel's allocators have to grow. */
	monitor_open(monitor, 0);
	monitor_close(monitor, 0);

	measure("open", monitor_open, monitor, 1);
	measure("enable", enable, monitor, 1);
	measure("second", wait_a_second, monitor, 3);
	measure("read", monitor_read, monitor, 3);
	measure_latency(monitor);
	measure("close", monitor_close, monitor, 1);
	return 0;
}
