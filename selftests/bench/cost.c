// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <math.h>
#include <sched.h>
#include <time.h>

#include "cost.h"

static const char *const names[METRICS] = {
	[INSTRUCTIONS] = "instructions",
	[ACCESSES] = "accesses",
	[CALLS] = "calls",
};

static double cross_cpu_calls(void)
{
	FILE *file = fopen("/proc/interrupts", "re");
	char line[1024], *field = NULL;
	double sum = 0;

	while (file && !field && fgets(line, sizeof(line), file))
		field = strstr(line, "CAL:");
	if (!field)
		errx(1, "/proc/interrupts lists no function calls");
	fclose(file);

	field += strlen("CAL:");
	for (char *before = NULL; field != before;) {
		before = field;
		sum += strtoull(field, &field, 10);
	}
	return sum;
}

void cost_begin(struct cost *cost)
{
	cost->of[CALLS] -= cross_cpu_calls();
	cost->of[ACCESSES] -= lab_uncore_accesses();
	cost->of[INSTRUCTIONS] -= lab_tally(LAB_INSTRUCTIONS, LAB_ALL);
}

void cost_end(struct cost *cost)
{
	cost->of[INSTRUCTIONS] += lab_tally(LAB_INSTRUCTIONS, LAB_ALL);
	cost->of[ACCESSES] += lab_uncore_accesses();
	cost->of[CALLS] += cross_cpu_calls();
}

static int compare(const void *a, const void *b)
{
	double x = *(const double *)a, y = *(const double *)b;

	return (x > y) - (x < y);
}

struct cost cost_median(const struct cost *rounds, int count)
{
	struct cost median;
	double values[count];

	for (int metric = 0; metric < METRICS; metric++) {
		for (int i = 0; i < count; i++)
			values[i] = rounds[i].of[metric];
		qsort(values, count, sizeof(*values), compare);
		median.of[metric] = values[(count - 1) / 2];
	}
	return median;
}

void record(const char *work, const char *metric, double value)
{
	printf("%s %s %.*f\n", work, metric, value == floor(value) ? 0 : 3, value);
}

void record_cost(const char *work, struct cost cost)
{
	for (int metric = 0; metric < METRICS; metric++)
		record(work, names[metric], cost.of[metric]);
}

void run_on(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		err(1, "moving to CPU %d", cpu);
}

void pause_ns(__u64 ns)
{
	struct timespec time = { ns / SECOND, ns % SECOND };

	nanosleep(&time, NULL);
}

void await_phase(__u64 period)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	pause_ns(period - (now.tv_sec * SECOND + now.tv_nsec) % period + MS / 10);
}

void settle(void)
{
	pause_ns(100 * MS);
	await_phase(TICKS);
}
