// SPDX-License-Identifier: GPL-2.0
/* A data plane on the first CPU of socket 1. Boot with isolcpus= or nohz_full= for it. */
#include "lib/steady.h"

static int isolated_cpu(void)
{
	char text[16] = "";

	if (!file_read(text, sizeof(text), CPU_DIR "/isolated") || !*text)
		file_read(text, sizeof(text), CPU_DIR "/nohz_full");
	return isdigit(*text) ? atoi(text) : -1;
}

static bool reader_is_right(int socket)
{
	int reader = pmu_reader("iio_custom", socket);

	return source_is_borrowed() ? reader == pmu_reader("uncore_iio_0", socket) :
				      reader != isolated_cpu();
}

TEST_F(steady, an_isolated_cpu_is_left_alone)
{
	int reader = pmu_reader("iio_custom", self->socket);
	struct watch crowd[FLOW_PARTS];

	ASSERT_EQ(self->socket, cpu_socket(isolated_cpu()));
	ASSERT_TRUE(reader_is_right(self->socket));

	cpu_run_on(0);
	for (int part = 0; part < FLOW_PARTS; part++)
		watch_open(&crowd[part], 0, FLOW(part, IN_WRITE));
	for (int cpu = 1; cpu < cpu_count(); cpu++) {
		long calls;

		EXPECT_EQ(cpu == reader, timers_fired("iio_custom", cpu, 1100) > 0);
		calls = cpu_calls(cpu);
		for (int i = 0; i < 200; i++)
			event_read(&crowd[i % FLOW_PARTS].event);
		/* The kernel makes a few calls of its own. */
		if (cpu != reader)
			EXPECT_LT(cpu_calls(cpu) - calls, 20);
	}
	EXPECT_TRUE(watch_ran(&crowd[0], 45, 55));
}

TEST_F(steady, an_isolated_cpu_reads_only_until_another_is_back)
{
	int housekeeper = isolated_cpu() + 1;
	struct watch watch;

	watch_open(&watch, 0, FLOW(0, IN_WRITE));
	ASSERT_EQ(0, cpu_set_online(housekeeper, false));
	EXPECT_TRUE(watch_counts_now(&watch));
	ASSERT_EQ(0, cpu_set_online(housekeeper, true));
	EXPECT_TRUE(reader_is_right(self->socket));
	EXPECT_TRUE(watch_counts_now(&watch));
}

TEST_HARNESS_MAIN
