// SPDX-License-Identifier: GPL-2.0
/*
 * Several processes do random things to random events, while CPUs go off and on
 * and drives transfer. Every read is judged against the model's own totals.
 *
 * STRESS_SEED, STRESS_OPERATIONS and STRESS_HOTPLUGS override the defaults.
 */
#include <err.h>

#include "lib/test.h"

#include "lib/system.h"
#include "worker.h"

#define WORKERS	3

#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 3000

static long setting(const char *name, long otherwise)
{
	return getenv(name) ? atol(getenv(name)) : otherwise;
}

/* Sleeps until the workers have done @operations. */
static bool wait_for(struct shared *shared, long operations)
{
	while (shared->operations < operations && !shared->failed)
		usleep(20000);
	return !shared->failed;
}

static void change_cpus(struct shared *shared, int cpu, bool online, bool whole_socket)
{
	int error;

	shared->hotplugs++;
	shared->outages += whole_socket && !online;
	error = whole_socket ? socket_set_online(cpu_socket(cpu), online) :
			       cpu_set_online(cpu, online);
	shared->outages += whole_socket && online;
	shared->hotplugs++;
	if (error)
		errx(1, "CPU %d: %s", cpu, strerror(-error));
}

/* Spreads the cycles evenly over the workers' operations. */
static void run_hotplug(struct shared *shared, long cycles)
{
	for (long step = 1; step <= 2 * cycles; step += 2) {
		int cpu = random() % 4 ? pmu_reader("iio_custom", 1) :
					 1 + random() % (cpu_count() - 1);
		bool whole_socket = cpu_socket(cpu) && random() % 8 == 0;

		if (!wait_for(shared, shared->goal * step / (2 * cycles + 1)))
			return;
		change_cpus(shared, cpu, false, whole_socket);
		wait_for(shared, shared->goal * (step + 1) / (2 * cycles + 1));
		change_cpus(shared, cpu, true, whole_socket);
	}
}

static void run_drives(struct shared *shared, long seed)
{
	struct drive drives[MAX_DRIVES];
	int n = drives_find(drives);

	srandom(seed);
	while (shared->operations < shared->goal && !shared->failed) {
		(random() % 2 ? drive_read : drive_write)(&drives[random() % n], 16 * 4096);
		usleep(20000);
	}
}

static bool log_has_only_refusals(void)
{
	char *log = strdupa(klog_take());

	for (char *line = strtok(log, "\n"); line; line = strtok(NULL, "\n")) {
		if (!strstr(line, "refus")) {
			fprintf(stderr, "# %s\n", line);
			return false;
		}
	}
	return true;
}

TEST(random_operations_give_no_wrong_count_and_leave_nothing)
{
	long seed = setting("STRESS_SEED", 1), cycles = setting("STRESS_HOTPLUGS", 8);
	struct shared *shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
				     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	struct lab_stack stack;
	int status;

	if (!in_lab())
		SKIP(return, "needs the lab");
	shared->goal = setting("STRESS_OPERATIONS", 4000);
	klog_mark();
	for (int i = 0; i <= WORKERS; i++) {
		if (fork())
			continue;
		(i ? run_worker : run_drives)(shared, seed * 100 + i);
		_exit(0);
	}
	srandom(seed);
	if (!fork()) {
		run_hotplug(shared, cycles);
		_exit(0);
	}
	while (wait(&status) > 0)
		shared->failed |= status;

	TH_LOG("%s, seed %ld: %ld operations, %ld hotplug cycles, %ld refusals",
	       source_is_borrowed() ? "borrowed" : "direct", seed, shared->operations,
	       shared->hotplugs / 4, shared->refusals);
	TH_LOG("reads of traffic: %ld at 100%% running (%ld known exactly), %ld below",
	       shared->whole_reads, shared->exact_reads, shared->partial_reads);
	ASSERT_FALSE(shared->failed);
	EXPECT_GT(shared->exact_reads, shared->goal / 100);
	EXPECT_GT(shared->partial_reads, shared->goal / 1000);
	EXPECT_TRUE(log_has_only_refusals());

	for (int i = 0; lab_get_stack(i, &stack); i++)
		EXPECT_EQ(0, lab_counters_of(stack.socket, stack.box, DATA_IN) |
			     lab_counters_of(stack.socket, stack.box, DATA_OUT));

	/* On the debug kernel the lab ends with a scan for leaks. */
	ASSERT_EQ(0, module_remove("iio_custom"));
	EXPECT_EQ(0, module_insert(""));
}

TEST_HARNESS_MAIN
