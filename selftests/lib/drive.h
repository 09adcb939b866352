/* SPDX-License-Identifier: GPL-2.0 */
/* NVMe drives as a source of known traffic. A failed transfer ends the program. */
#ifndef SELFTESTS_DRIVE_H
#define SELFTESTS_DRIVE_H

#include <linux/types.h>

#define MIB		(1024 * 1024ULL)
#define MAX_DRIVES	32

struct drive {
	char address[20];	/* 0000:17:00.0 */
	char device[48];	/* /dev/nvme0n1; the number varies from boot to boot */
	__u64 bdf;		/* for the bdf term */
	int socket, box, part;	/* the lab's truth; LAB_NONE on a real machine */
};

/* Fills @drives in the order of their addresses and returns how many there are. */
int drives_find(struct drive drives[MAX_DRIVES]);
/* The driver finds a new drive in the background; this waits for it. */
struct drive drive_await(__u64 bdf);
__u64 pci_bdf(const char *address);

/* Moves exactly @bytes, a multiple of 4096, past the page cache. A read is an inbound write. */
void drive_read(const struct drive *drive, __u64 bytes);
/* Refuses outside the lab. */
void drive_write(const struct drive *drive, __u64 bytes);

#endif
