/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a known amount from a drive, and tells what events made of it. */
#ifndef PROBE_H
#define PROBE_H

#include "pmu.h"

#define PROBE_BYTES (32 << 20)

struct drive {
	char *path;
	int fd;			/* read-only */
	off_t size;
	void *buffer;
};

/* An inbound-write event, and the bytes that it saw above its background traffic */
struct probe {
	struct perf_event_attr attr;
	unsigned int socket;
	double bytes;
	int fd;
};

struct drive drive_open(const char *name);

/* Runs all @probes during one read of PROBE_BYTES. They must fit on the hardware together. */
void probes_run(const struct drive *drive, struct probe *probes, size_t count);

#endif /* PROBE_H */
