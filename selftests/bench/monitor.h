/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A set of events, as a monitoring program holds them. All encoding is done
 * ahead, so that the functions that take a die are little but system calls.
 */
#ifndef BENCH_MONITOR_H
#define BENCH_MONITOR_H

#include "lib/event.h"
#include "lib/lab.h"

#define MAX_PROBES	1024
#define KINDS		4
#define ALL_PARTS	0xff

/* The four data events of perf iostat, which fit a stack's counters together */
extern const struct kind {
	int event, umask;
} kinds[KINDS];

/* Whose PMUs are measured: ours, or the kernel's uncore_UNIT_N */
extern bool ours;
extern int dies, reading_cpu[MAX_DIES];

struct probe {
	struct perf_event_attr attr;
	struct lab_event subject;	/* what it must count; the box and part may be LAB_ALL */
	struct probe *leader;		/* itself, if it stands alone */
	struct probe *next_leader;	/* on the same die */
	__u64 *data;			/* a leader's last read */
	int fd;
};

struct monitor {
	bool grouped;			/* a group for each port, or else as large as can be */
	int nr_probes;
	struct probe *leaders[MAX_DIES];
	struct probe probes[MAX_PROBES + 1];	/* ends at one without a leader */
};

/* Takes the program's first argument: "iio_custom" or "uncore". */
void choose_driver(const char *name);

/* Steps through the numbers of a unit's boxes, from -1. */
bool next_box(int die, enum lab_unit unit, int *box);

struct monitor *monitor_new(bool grouped);
void monitor_free(struct monitor *monitor);
/* Only our driver can take LAB_ALL for a box. */
struct probe *monitor_add(struct monitor *monitor, struct lab_event subject);
/* The four kinds on every stack, with as few descriptors as the driver allows */
void monitor_add_totals(struct monitor *monitor);
void monitor_add_stacks(struct monitor *monitor);

/* Events are opened disabled. */
void monitor_open(struct monitor *monitor, int die);
void monitor_enable(struct monitor *monitor, int die);
void monitor_read(struct monitor *monitor, int die);
void monitor_disable(struct monitor *monitor, int die);
void monitor_close(struct monitor *monitor, int die);

/* Does one of the five on every die. */
void on_all_dies(void (*step)(struct monitor *monitor, int die), struct monitor *monitor);

/* As of the last read */
struct count probe_count(const struct probe *probe);

/* Disables the events, and ends the program unless each counts just what happens to its subject. */
void monitor_verify(struct monitor *monitor);

#endif
