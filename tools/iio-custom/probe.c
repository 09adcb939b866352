// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "probe.h"

#define CHUNK_BYTES	0x100000

/* The background is watched for as long as the read took, and at least this long. */
#define MIN_IDLE_NS	(50 * NSEC_PER_MSEC)

#define COUNTERS_IN_USE	"another program, such as pcm-iio, holds the counters: stop it first"

struct snapshot {
	double bytes;
	__u64 time;
};

struct drive drive_open(const char *name)
{
	struct drive drive = { .path = new_text("/dev/%s", name) };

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

static void read_drive(const struct drive *drive)
{
	for (off_t chunk = 0; chunk < PROBE_BYTES / CHUNK_BYTES; chunk++) {
		off_t offset = chunk % (drive->size / CHUNK_BYTES) * CHUNK_BYTES;

		errno = EIO;
		if (pread(drive->fd, drive->buffer, CHUNK_BYTES, offset) != CHUNK_BYTES)
			die_errno("cannot read %s", printable(drive->path));
	}
}

static struct snapshot *take_snapshots(const struct probe *probes, size_t count)
{
	struct snapshot *snapshots = new_array(count, sizeof(*snapshots));
	ssize_t size = sizeof(struct group_values) + sizeof(__u64);
	struct group_values *now = new_array(1, size);

	for (size_t i = 0; i < count; i++) {
		if (read(probes[i].fd, now, size) != size || now->running != now->enabled)
			die(COUNTERS_IN_USE);
		snapshots[i].bytes = now->values[0] * pmu_scale(IB_WRITE);
		snapshots[i].time = now->enabled;
	}
	free(now);
	return snapshots;
}

static void open_probe(struct probe *probe)
{
	int cpu = pmu_cpu(probe->socket);

	if (cpu < 0)
		die("socket %u has no CPU online: bring one up and try again", probe->socket);
	/* An estimate would prove nothing. */
	probe->attr.pinned = 1;
	probe->fd = pmu_open(&probe->attr, cpu, -1);
	if (probe->fd < 0 && errno == EBUSY)
		die(COUNTERS_IN_USE);
	if (probe->fd < 0)
		die_errno("cannot count on socket %u", probe->socket);
	pmu_enable(probe->fd);
}

void probes_run(const struct drive *drive, struct probe *probes, size_t count)
{
	struct snapshot *start, *busy, *idle;
	__u64 pause;

	for (size_t i = 0; i < count; i++)
		open_probe(&probes[i]);

	start = take_snapshots(probes, count);
	read_drive(drive);
	busy = take_snapshots(probes, count);
	pause = busy->time - start->time;
	pause = pause > MIN_IDLE_NS ? pause : MIN_IDLE_NS;
	nanosleep(&(struct timespec) { pause / NSEC_PER_SEC, pause % NSEC_PER_SEC }, NULL);
	idle = take_snapshots(probes, count);

	for (size_t i = 0; i < count; i++) {
		double background = (idle[i].bytes - busy[i].bytes) / (idle[i].time - busy[i].time);

		probes[i].bytes = busy[i].bytes - start[i].bytes -
				  background * (busy[i].time - start[i].time);
		close(probes[i].fd);
	}
	free(start);
	free(busy);
	free(idle);
}
