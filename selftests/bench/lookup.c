// SPDX-License-Identifier: GPL-2.0
/* The cost of opening and closing an event with a bdf term, for devices all over the machine */
#include <err.h>
#include <math.h>
#include <unistd.h>

#include "cost.h"
#include "monitor.h"

/* Spread evenly over the devices behind root ports */
#define MAX_TRIED	16
#define MAX_DEVICES	4096

static double lookup_cost(const struct lab_device *device)
{
	struct cost rounds[ROUNDS] = {};
	struct perf_event_attr attr;
	int fd;

	event_encode(&attr, "iio_custom", "ib_write");
	attr.config2 = device->bdf;
	attr.disabled = true;
	run_on(reading_cpu[device->socket]);
	for (struct cost *round = rounds; round < rounds + ROUNDS; round++) {
		await_phase(TICKS);
		cost_begin(round);
		fd = event_open_attr(&attr, -1, reading_cpu[device->socket], -1);
		close(fd);
		cost_end(round);
		if (fd < 0)
			errx(1, "%s: %s", device->address, strerror(-fd));
	}
	return cost_median(rounds, ROUNDS).of[INSTRUCTIONS];
}

int main(void)
{
	static struct lab_device devices[MAX_DEVICES];
	double dearest = 0;
	int count = 0;

	choose_driver("iio_custom");
	for (int i = 0; count < MAX_DEVICES && lab_get_device(i, &devices[count]); i++)
		count += devices[count].part != LAB_NONE &&
			 strcmp(devices[count].address, devices[count].port);
	for (int i = count - 1; i >= 0; i -= 1 + count / MAX_TRIED)
		dearest = fmax(dearest, lookup_cost(&devices[i]));
	record("lookup", "instructions", dearest);
	return 0;
}
