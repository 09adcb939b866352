// SPDX-License-Identifier: GPL-2.0
#include <math.h>

#include "ports.h"

#define SPLIT_PARTS	4
/* In counts a second, so 4 GB/s */
#define BURST_RATE	1000000000

struct ports ports_of(enum layout layout)
{
	struct ports ports = { .name = layout == SPLIT ? "split" : "occupied" };
	struct drive drives[MAX_DRIVES];

	ports.count = drives_find(drives);
	for (int i = 0; i < ports.count; i++)
		ports.at[i] = lab_at(&drives[i], 0, 0);
	if (layout == SPLIT)
		for (ports.count = 0; ports.count < SPLIT_PARTS; ports.count++)
			ports.at[ports.count] = lab_iio(drives->socket, drives->box, ports.count,
							0, 0);
	return ports;
}

struct lab_event port_event(struct lab_event port, int kind)
{
	port.event = kinds[kind].event;
	port.umask = kinds[kind].umask;
	return port;
}

double ports_share_limit(const struct ports *ports)
{
	int most = 0;

	for (const struct lab_event *a = ports->at; a < ports->at + ports->count; a++) {
		int on_stack = 0;

		for (const struct lab_event *b = ports->at; b < ports->at + ports->count; b++)
			on_stack += a->socket == b->socket && a->box == b->box;
		most = on_stack > most ? on_stack : most;
	}
	return 100.0 * IIO_COUNTERS / KINDS / most;
}

void ports_start_bursts(const struct ports *ports)
{
	srand48(1);
	lab_quiet();
	for (int port = 0; port < ports->count; port++) {
		for (int kind = 0; kind < KINDS; kind++) {
			__u64 on = (1 + 19 * drand48()) * MS, off = (5 + 75 * drand48()) * MS;

			lab_bursts(port_event(ports->at[port], kind), BURST_RATE, on, off);
		}
	}
}

double error_of(double estimate, double truth)
{
	return 100 * fabs(estimate - truth) / truth;
}
