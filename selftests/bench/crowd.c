// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: crowd DRIVER EVENTS
 *
 * What that many different events cost when they take turns on one socket.
 */
#include <err.h>

#include "cost.h"
#include "iio_custom.h"
#include "latency.h"
#include "monitor.h"

#define PARTS	8
/* The prices of records.awk. The lab's clock allows a nanosecond for each instruction. */
#define INSTRUCTIONS_A_NS	2
#define ACCESS_INSTRUCTIONS	1000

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

/* While it takes turns, through one of the driver's polls, and while one more event passes */
static void measure_latency(__u64 enabled_at)
{
	struct monitor *visitor = crowd_of(1);

	pause_ns(SECOND - (lab_now() - enabled_at + 10 * MS) % SECOND);
	lab_delay(ACCESS_INSTRUCTIONS);
	latency_begin();
	pause_ns(40 * MS);
	record("crowd", "irqs-off-running", latency_end() / INSTRUCTIONS_A_NS);

	latency_begin();
	for (int round = 0; round < ROUNDS; round++) {
		monitor_open(visitor, 0);
		monitor_enable(visitor, 0);
		monitor_read(visitor, 0);
		monitor_close(visitor, 0);
	}
	record("crowd", "irqs-off-changing", latency_end() / INSTRUCTIONS_A_NS);
	lab_delay(0);
	monitor_free(visitor);
}

int main(int argc, char **argv)
{
	struct monitor *monitor;
	struct cost cost = {};
	__u64 enabled_at;

	if (argc != 3)
		errx(2, "usage: crowd DRIVER EVENTS");
	choose_driver(argv[1]);
	run_on(reading_cpu[0]);
	monitor = crowd_of(atoi(argv[2]));
	monitor_open(monitor, 0);

	settle();
	cost_begin(&cost);
	enabled_at = lab_now();
	monitor_enable(monitor, 0);
	cost_end(&cost);
	record_cost("crowd.enable", cost);
	measure_latency(enabled_at);
	return 0;
}
