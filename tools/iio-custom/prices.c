// SPDX-License-Identifier: GPL-2.0
/* Times the free-running counters, which no other user of the hardware can miss. */
#include <sched.h>
#include <unistd.h>

#include "pmu.h"
#include "prices.h"
#include "topology.h"

#define READS		101
/* Every CPU has at least so many parts, each with a register of its own. */
#define PARTS		4

static int compare_times(const void *a, const void *b)
{
	return *(const long *)a - *(const long *)b;
}

/* The median nanoseconds to read those @parts of @stack; negative if they cannot be read */
static long time_read(struct place stack, __u64 parts)
{
	struct perf_event_attr attr = pmu_event(pmu_alias("to_host"), stack);
	long times[READS];
	int fd;

	pmu_select_parts(&attr, parts);
	fd = pmu_open(&attr, pmu_cpu(stack), -1);
	if (fd < 0)
		return -1;
	pmu_enable(fd);
	for (int i = 0; i < READS; i++) {
		__u64 start = now_ns();

		if (!pmu_read(fd, 1))
			die_errno("cannot read a counter");
		times[i] = now_ns() - start;
	}
	close(fd);
	qsort(times, READS, sizeof(*times), compare_times);
	return times[READS / 2];
}

/* Moves the process to @cpu or, if @elsewhere, to any other. */
static bool move_to(int cpu, bool elsewhere)
{
	cpu_set_t cpus[MAX_CPUS / CPU_SETSIZE] = {};

	for (int each = 0; each < MAX_CPUS; each++) {
		if (elsewhere ? each != cpu : each == cpu)
			CPU_SET_S(each, sizeof(cpus), cpus);
	}
	return !sched_setaffinity(0, sizeof(cpus), cpus);
}

void report_prices(void)
{
	size_t count;
	const struct stack *first = stacks_read(&count);
	struct place stack = { .die = first->die, .box = first->box };
	long one, all;

	if (geteuid()) {
		puts("Run this as root to time the registers too.");
		return;
	}
	if (!move_to(pmu_cpu(stack), false))
		return;
	one = time_read(stack, 1);
	all = time_read(stack, (1 << PARTS) - 1);
	if (one < 0 || all < 0)
		return;
	printf("%-12s%ld ns for each register\n", "read", (all - one) / (PARTS - 1));
	if (move_to(pmu_cpu(stack), true))
		printf("%-12s%ld ns more from another CPU\n", "call", time_read(stack, 1) - one);
}
