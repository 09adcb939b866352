/* SPDX-License-Identifier: GPL-2.0 */
/* A monitoring command that runs beside us, with all its output in a pipe */
#ifndef BENCH_CHILD_H
#define BENCH_CHILD_H

#include <stdio.h>
#include <sys/types.h>

#include "cost.h"

struct child {
	pid_t pid;
	FILE *output;
	char line[4096];
};

void child_start(struct child *child, char **command);
/*
 * Starts @command, which samples every @interval ns and prints @marker, unless that is
 * empty, among its figures. Records the cost of getting to the first of them as
 * WORK.start, and that of a second from then on as WORK.second.
 */
void child_measure(struct child *child, const char *work, char **command, const char *marker,
		   __u64 interval);
/* Waits for the next line that holds @marker, and returns it. */
char *child_await(struct child *child, const char *marker);
/* Drops what it has printed so far. */
void child_skip(struct child *child);
void child_stop(struct child *child);

#endif
