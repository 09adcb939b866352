// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio_ext.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"

/* Holds all that is printed while we sleep through a measurement */
#define PIPE_SIZE	(16 << 20)

void child_start(struct child *child, char **command)
{
	posix_spawn_file_actions_t actions;
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) || fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE) < 0)
		err(1, "pipe");
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
	errno = posix_spawnp(&child->pid, command[0], &actions, NULL, command, environ);
	if (errno)
		err(1, "%s", command[0]);
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	child->output = fdopen(ends[0], "r");
	child->line[0] = '\0';
}

char *child_await(struct child *child, const char *marker)
{
	do {
		if (!fgets(child->line, sizeof(child->line), child->output))
			errx(1, "the command ended; its last line was: %s", child->line);
	} while (!strstr(child->line, marker));
	return child->line;
}

static int unread(const struct child *child)
{
	int bytes;

	if (ioctl(fileno(child->output), FIONREAD, &bytes))
		err(1, "pipe");
	return bytes;
}

void child_skip(struct child *child)
{
	static char bin[1 << 16];

	__fpurge(child->output);
	while (unread(child) && read(fileno(child->output), bin, sizeof(bin)) > 0)
		;
}

static void record_phase(const char *work, const char *phase, struct cost cost, double ms)
{
	char name[64];

	snprintf(name, sizeof(name), "%s.%s", work, phase);
	record_cost(name, cost);
	record(name, "ms", ms);
}

void child_measure(struct child *child, const char *work, char **command, const char *marker,
		   __u64 interval)
{
	/* Long enough for the kernel's own background work to even out */
	int printed, seconds = interval < SECOND ? 1 : 5;
	struct cost start = {}, second = {};
	__u64 began;

	settle();
	cost_begin(&start);
	began = lab_now();
	child_start(child, command);
	if (*marker)
		child_await(child, marker);
	cost_end(&start);
	record_phase(work, "start", start, (double)(lab_now() - began - interval) / MS);

	/* From halfway between two samples, once all is warm */
	pause_ns(SECOND + interval / 2);
	printed = unread(child);
	cost_begin(&second);
	pause_ns(seconds * SECOND);
	cost_end(&second);
	if (*marker && unread(child) == printed)
		errx(1, "%s has stopped printing", command[0]);
	for (int metric = 0; metric < METRICS; metric++)
		second.of[metric] /= seconds;
	record_phase(work, "second", second, SECOND / MS);
}

void child_stop(struct child *child)
{
	kill(child->pid, SIGKILL);
	waitpid(child->pid, NULL, 0);
	fclose(child->output);
}
