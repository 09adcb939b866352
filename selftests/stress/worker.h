/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STRESS_WORKER_H
#define STRESS_WORKER_H

#include <stdatomic.h>

/* Mapped by every process of the test */
struct shared {
	long goal;
	atomic_long operations;
	atomic_int failed;

	atomic_long hotplugs;		/* odd while CPUs change */
	atomic_long outages;		/* odd while socket 1 is away */

	atomic_long refusals;
	atomic_long whole_reads, exact_reads, partial_reads;
};

/* Returns once the goal is reached, and exits with a message at the first wrong result. */
void run_worker(struct shared *shared, long seed);

#endif
