/* SPDX-License-Identifier: GPL-2.0 */
/* What tests build on top of the model's control interface */
#ifndef SELFTESTS_LAB_H
#define SELFTESTS_LAB_H

#include <linux/types.h>

#include "../lab/control.h"
#include "drive.h"

/* Event codes and umasks that all Xeons share */
enum {
	DATA_IN		= 0x83,
	DATA_OUT	= 0xc0,
	MEM_WRITE	= 0x01,
	PEER_WRITE	= 0x02,		/* no device of the lab causes any */
	MEM_READ	= 0x04,
};

#define IIO_COUNTERS	4

static inline bool in_lab(void)
{
	return lab_present();
}

static inline bool lab_kernel_is(const char *name)
{
	return !strcmp(getenv("LAB_KERNEL") ?: "", name);
}

/* About how many times as long KASAN and lockdep make the kernel's code take */
static inline int lab_slowdown(void)
{
	return lab_kernel_is("debug") ? 10 : 1;
}

/* An event on the drive's port */
static inline struct lab_event lab_at(const struct drive *drive, int event, int umask)
{
	return lab_iio(drive->socket, drive->box, drive->part, event, umask);
}

/*
 * lab_sign() injects a different amount on every part of every box, so a count
 * tells which of them an event selected. lab_signature() is the sum over a
 * socket (or LAB_ALL), a mask of boxes and a mask of parts.
 */
void lab_sign(int event, int umask);
__u64 lab_signature(int socket, __u32 boxes, __u32 parts);

static inline __u64 lab_uncore_accesses(void)
{
	return lab_tally(LAB_UNCORE_READS, LAB_ALL) + lab_tally(LAB_UNCORE_WRITES, LAB_ALL);
}

/* Up to Ice Lake, the global control takes these commands. */
#define OLD_GLOBAL_CONTROL	0x700
#define OLD_GLOBAL_FREEZE	(1ULL << 63)
#define OLD_GLOBAL_THAW		(1ULL << 61)

static inline bool lab_write_thaws(const struct lab_write *write)
{
	return write->msr == OLD_GLOBAL_CONTROL && write->value == OLD_GLOBAL_THAW;
}

/* The counters of an IIO box that are counting this event code now, as a mask */
unsigned int lab_counters_of(int socket, int box, int event);

#endif
