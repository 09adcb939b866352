// SPDX-License-Identifier: GPL-2.0
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drive.h"
#include "iio_custom.h"
#include "lab.h"
#include "sysfs.h"

/*
 * The most that is always one command, however scattered its pages are. The
 * drive reads a page list of up to 4 KiB for each, which keeps that under 1%.
 */
#define REQUEST_SIZE	(127 * 4096)
/* A transfer goes round the start of the drive, so any drive is big enough. */
#define SPAN		(16 * MIB)

__u64 pci_bdf(const char *address)
{
	unsigned int domain, bus, device, function;

	if (sscanf(address, "%x:%x:%x.%x", &domain, &bus, &device, &function) != 4)
		errx(1, "%s is not a PCI address", address);
	return iio_custom_bdf(domain, bus, device, function);
}

static void locate(struct drive *drive)
{
	struct lab_device device;

	drive->socket = LAB_NONE;
	drive->box = LAB_NONE;
	drive->part = LAB_NONE;
	for (int i = 0; lab_get_device(i, &device); i++) {
		if (device.bdf == drive->bdf) {
			drive->socket = device.socket;
			drive->box = device.box;
			drive->part = device.part;
		}
	}
}

int drives_find(struct drive drives[MAX_DRIVES])
{
	unsigned int controller;
	glob_t found;
	int n = 0;

	if (glob(PCI_DIR "/*/nvme/nvme*/nvme*n1", 0, NULL, &found))
		return 0;
	for (size_t i = 0; i < found.gl_pathc && n < MAX_DRIVES; i++) {
		const char *path = found.gl_pathv[i];
		struct drive *drive = &drives[n];

		/* With multipath the name is nvmeXcYn1, and the device still nvmeXn1. */
		if (sscanf(path, PCI_DIR "/%19[^/]/nvme/nvme%*u/nvme%u", drive->address,
			   &controller) != 2)
			continue;
		snprintf(drive->device, sizeof(drive->device), "/dev/nvme%un1", controller);
		drive->bdf = pci_bdf(drive->address);
		locate(drive);
		n++;
	}
	globfree(&found);
	return n;
}

struct drive drive_await(__u64 bdf)
{
	struct drive drives[MAX_DRIVES];

	for (int tries = 0; tries < 600; tries++, usleep(100000))
		for (int i = drives_find(drives); i--;)
			if (drives[i].bdf == bdf && file_exists("%s", drives[i].device))
				return drives[i];
	errx(1, "no drive at %#llx", bdf);
}

static void transfer(const struct drive *drive, __u64 bytes, int mode)
{
	static alignas(4096) char buffer[REQUEST_SIZE];
	int fd = open(drive->device, mode | O_DIRECT);

	if (fd < 0)
		err(1, "%s", drive->device);
	for (__u64 done = 0; done < bytes; done += REQUEST_SIZE) {
		ssize_t size = bytes - done < REQUEST_SIZE ? bytes - done : REQUEST_SIZE;

		if (size != (mode == O_RDONLY ? pread(fd, buffer, size, done % SPAN) :
						pwrite(fd, buffer, size, done % SPAN)))
			err(1, "%s", drive->device);
	}
	close(fd);
}

void drive_read(const struct drive *drive, __u64 bytes)
{
	transfer(drive, bytes, O_RDONLY);
}

void drive_write(const struct drive *drive, __u64 bytes)
{
	if (!in_lab())
		errx(1, "only the lab's drives may be written");
	transfer(drive, bytes, O_WRONLY);
}
