// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <spawn.h>
#include <unistd.h>

#include "child.h"
#include "util.h"

static pid_t child;

static void stop_child(void)
{
	sigset_t fatal;

	if (!child)
		return;
	child_signal(SIGTERM);
	/* The command may take its time, and the user may lose patience. */
	sigemptyset(&fatal);
	sigaddset(&fatal, SIGINT);
	sigaddset(&fatal, SIGTERM);
	sigprocmask(SIG_UNBLOCK, &fatal, NULL);
	child_wait(0);
}

void child_start(char **command, const sigset_t *mask)
{
	posix_spawnattr_t attributes;
	pid_t started;

	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, mask);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	errno = posix_spawnp(&started, command[0], NULL, &attributes, command, environ);
	if (errno) {
		int status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;

		err(status, "cannot run '%s'", printable(command[0]));
	}
	posix_spawnattr_destroy(&attributes);
	child = started;
	atexit(stop_child);
}

void child_signal(int number)
{
	if (child)
		kill(child, number);
}

int child_wait(int options)
{
	int how;

	if (waitpid(child, &how, options) != child)
		return -1;
	child = 0;
	return WIFEXITED(how) ? WEXITSTATUS(how) : EXIT_SIGNALLED + WTERMSIG(how);
}
