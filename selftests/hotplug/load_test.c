// SPDX-License-Identifier: GPL-2.0
/* The module loads while the CPU that loads it goes offline. */
#include "lib/steady.h"

#define ROUNDS	40

/*
 * Each load starts a little later after the request to go offline, or earlier if
 * the CPU was gone already. So most of them start just as it leaves.
 */
TEST_F(steady, the_module_loads_whenever_its_cpu_leaves)
{
	int cpu = cpu_count() - 1, delay_us = 0, in_time = 0;
	struct watch total;

	self->reload = true;
	for (int round = 0; round < ROUNDS; round++) {
		bool moved;
		int status;

		module_remove("iio_custom");
		cpu_run_on(0);
		if (!fork())
			_exit(-cpu_set_online(cpu, false));
		usleep(delay_us);
		moved = cpu_try_to_run_on(cpu);
		EXPECT_EQ(0, module_insert("aliases=none")) TH_LOG("after %d us", delay_us);
		wait(&status);
		ASSERT_EQ(0, status ?: cpu_set_online(cpu, true));

		in_time += moved;
		delay_us = moved ? delay_us + 100 : delay_us * 3 / 4;
	}
	EXPECT_GT(in_time, ROUNDS / 4);
	watch_open(&total, 0, flow_of(self->socket, LAB_ALL, LAB_ALL, IN_WRITE));
	EXPECT_TRUE(watch_counts_now(&total));
}

TEST_HARNESS_MAIN
