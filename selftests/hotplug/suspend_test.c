// SPDX-License-Identifier: GPL-2.0
/* Suspend as far as pm_test goes. The guest's root survives that from Linux 6.9 on. */
#include "lib/steady.h"

static struct watch ours[4];

TEST_F(steady, counts_stay_true_across_suspend)
{
	/* Two different events: as one total, they would end together. */
	for (int socket = 0; socket < 2; socket++)
		watch_open(&ours[socket], 0, flow_of(socket, LAB_ALL, LAB_ALL, IN_WRITE + socket));
	sleep_ms(200);
	klog_mark();
	ASSERT_EQ(0, file_write("0", "/sys/module/suspend/parameters/pm_test_delay"));
	ASSERT_EQ(0, file_write("deep", "/sys/power/mem_sleep"));
	ASSERT_EQ(0, file_write("core", "/sys/power/pm_test"));
	EXPECT_EQ(0, file_write("mem", "/sys/power/state"));
	ASSERT_EQ(0, file_write("none", "/sys/power/pm_test"));

	EXPECT_TRUE(watch_counts_now(&ours[0]));
	for (int socket = 0; socket < 2; socket++) {
		EXPECT_TRUE(watch_ran(&ours[socket], 1, 100));
		watch_open(&ours[2 + socket], 0, ours[socket].flow);
		EXPECT_TRUE(watch_counts_now(&ours[2 + socket]));
	}
	EXPECT_STREQ("", klog_take());
}

TEST_HARNESS_MAIN
