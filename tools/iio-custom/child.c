// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"
#include "util.h"

#define EXIT_CANNOT_RUN	126
#define EXIT_NOT_FOUND	127
#define EXIT_SIGNALLED	128

pid_t child_start(char **command, const sigset_t *mask)
{
	posix_spawnattr_t attributes;
	pid_t child;

	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, mask);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	errno = posix_spawnp(&child, command[0], NULL, &attributes, command, environ);
	if (errno) {
		int status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;

		err(status, "cannot run '%s'", printable(command[0]));
	}
	posix_spawnattr_destroy(&attributes);
	return child;
}

int shell_status(int how)
{
	return WIFEXITED(how) ? WEXITSTATUS(how) : EXIT_SIGNALLED + WTERMSIG(how);
}
