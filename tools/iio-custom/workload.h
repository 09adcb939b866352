/* SPDX-License-Identifier: GPL-2.0 */
/* The traffic that check looks for: reads of a drive, or what a user's command causes */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "util.h"

/* What the reads of a drive add up to, unless they are made smaller */
#define DRIVE_BYTES	(32 << 20)

struct workload {
	char **command;			/* or NULL, and the rest is set */
	char *path;
	int fd;				/* read-only */
	off_t size;
	void *buffer;
	unsigned int reads, read_size;
};

struct workload drive_workload(const char *disk);

/* Exits if a read or the command fails. */
void workload_run(const struct workload *workload);

#endif /* WORKLOAD_H */
