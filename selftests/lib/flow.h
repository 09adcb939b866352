/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Steady traffic in the lab. Each flow has its own known rate, so whatever the
 * scheduler does, a count must be that rate times the reported running time.
 * Boot with --icount, or a busy host distorts both.
 */
#ifndef SELFTESTS_FLOW_H
#define SELFTESTS_FLOW_H

#include "event.h"
#include "lab.h"

#define MSEC		1000000ULL
#define FLOW_PARTS	4

/* The first two may use counters 0 and 1, the others 2 and 3. */
enum flow_kind { IN_WRITE, IN_READ, OUT_WRITE, OUT_READ, FLOW_KINDS };

/* An open event of one die, and the traffic that it should see */
struct watch {
	struct event event;
	struct lab_event flow;
};

/* @box and @part may be LAB_ALL. */
struct lab_event flow_of(int socket, int box, int part, enum flow_kind kind);
/* Counts per second, summed over LAB_ALL */
__u64 flow_rate(struct lab_event flow);
/* Starts every kind on the first FLOW_PARTS parts of every stack. */
void flows_start(void);
/* Starts the Nth of some events on every box of a unit other than the IIO. */
struct lab_event flow_start_unit(int socket, enum lab_unit unit, int n);

/* The event's text for iio_custom, or for the kernel's own PMU. Valid until the next call. */
const char *flow_spec(struct lab_event flow);
const char *flow_kernel_spec(struct lab_event flow);

/* A refusal ends the program. */
void watch_open(struct watch *watch, unsigned int flags, struct lab_event flow);
void watch_open_sibling(struct watch *watch, const struct event *leader, struct lab_event flow);
void watch_open_kernel(struct watch *watch, unsigned int flags, struct lab_event flow);

/* Each of these reads the event, and logs what it found unless the answer is yes. */

/* It has run, and its count is the rate times its running time. */
bool watch_is_true(const struct watch *watch);
/* Its count is true, and it ran for between @low and @high percent of the time. */
bool watch_ran(const struct watch *watch, double low, double high);
/* The same, over the next @ms alone; sleep_for_turns() if the bounds ask for a share. */
bool watch_runs(const struct watch *watch, unsigned int ms, double low, double high);
/* True, and always running, over the next 100 ms */
bool watch_counts_now(const struct watch *watch);

bool count_is_true(struct count count, __u64 rate);
bool count_ran(struct count count, __u64 rate, double low, double high);
struct count count_since(struct count before, struct count now);

void sleep_ms(unsigned int ms);
/* For measuring shares: as many turns as fit into @ms on a distribution's kernel */
void sleep_for_turns(unsigned int ms);

/* Sleeps, and returns how often an uncore register was accessed meanwhile. */
__u64 accesses_during(unsigned int ms);

#endif
