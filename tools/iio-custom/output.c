// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "child.h"
#include "output.h"
#include "ticker.h"
#include "util.h"

/* How long a reader that takes nothing may hold us up after a signal */
#define PATIENCE_MS 1000

static int fd = STDOUT_FILENO;
static bool is_pipe;
static int failure;

/* Our signals are blocked, so a write that waited for a pipe's reader could wait for ever. */
static void wait_for_room(void)
{
	struct pollfd pipe = { .fd = fd, .events = POLLOUT };

	while (!failure && !poll(&pipe, 1, PATIENCE_MS)) {
		if (ticker_told_to_stop())
			failure = EINTR;
	}
}

static ssize_t write_all(void *unused __attribute((unused)), const char *data, size_t size)
{
	for (size_t done = 0; done < size;) {
		size_t length = is_pipe ? MIN(size - done, PIPE_BUF) : size - done;
		ssize_t written;

		if (is_pipe)
			wait_for_room();
		if (failure)
			return 0;
		written = write(fd, data + done, length);
		if (written < 0)
			failure = errno;
		else
			done += written;
	}
	return size;
}

FILE *output_open(const char *path)
{
	/* Large enough for a sample to be one write, on a terminal too */
	static char buffer[1 << 16];
	struct stat status;
	FILE *file;

	if (path)
		fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (fd < 0 || fstat(fd, &status))
		die_errno("cannot write %s", printable(path ?: "the output"));
	is_pipe = S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);

	file = must(fopencookie(NULL, "w", (cookie_io_functions_t) { .write = write_all }));
	setvbuf(file, buffer, _IOFBF, sizeof(buffer));
	return file;
}

void output_flush(FILE *file)
{
	fflush(file);
	if (failure == EPIPE)
		exit(EXIT_SIGNALLED + SIGPIPE);
	if (failure)
		die("cannot write the output: %s", strerror(failure));
}
