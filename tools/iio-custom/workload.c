// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "child.h"
#include "workload.h"

#define CHUNK_BYTES 0x100000

struct workload drive_workload(const char *disk)
{
	struct workload drive = {
		.path = new_text("/dev/%s", disk),
		.reads = DRIVE_BYTES / CHUNK_BYTES,
		.read_size = CHUNK_BYTES,
	};

	/* Direct, so that every byte crosses the link and none comes from the page cache */
	drive.fd = open(drive.path, O_RDONLY | O_DIRECT | O_CLOEXEC);
	if (drive.fd < 0 && (errno == EACCES || errno == EPERM))
		die("no permission to read %s: run as root", printable(drive.path));
	if (drive.fd < 0)
		die_errno("cannot open %s", printable(drive.path));
	drive.size = lseek(drive.fd, 0, SEEK_END);
	if (drive.size < CHUNK_BYTES)
		die("%s holds less than 1 MiB: pick another drive", printable(drive.path));
	drive.buffer = must(aligned_alloc(CHUNK_BYTES, CHUNK_BYTES));
	return drive;
}

static void read_drive(const struct workload *drive)
{
	for (off_t i = 0; i < drive->reads; i++) {
		off_t offset = i % (drive->size / drive->read_size) * drive->read_size;

		errno = EIO;
		if (pread(drive->fd, drive->buffer, drive->read_size, offset) != drive->read_size)
			die_errno("cannot read %s", printable(drive->path));
	}
}

/* Its output goes to standard error, to keep it out of a report that will be sent on. */
static void run_command(char **command)
{
	int report = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), status;
	sigset_t mask;

	flush_or_die(stdout);
	sigprocmask(SIG_BLOCK, NULL, &mask);
	signal(SIGCHLD, SIG_DFL);
	dup2(STDERR_FILENO, STDOUT_FILENO);
	child_start(command, &mask);
	dup2(report, STDOUT_FILENO);
	close(report);

	status = child_wait(0);
	if (status)
		die("'%s' failed with status %d", printable(command[0]), status);
}

void workload_run(const struct workload *workload)
{
	if (workload->command)
		run_command(workload->command);
	else
		read_drive(workload);
}
