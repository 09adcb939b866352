// SPDX-License-Identifier: GPL-2.0
/* What the module does in the background: its timers, and its logging */
#include "lib/intruder.h"

static struct watch crowd[3];

static void open_three_for_two_counters(SCENE *self)
{
	for (size_t part = 0; part < ARRAY_SIZE(crowd); part++)
		watch_open(&crowd[part], 0, FLOW(part, IN_WRITE));
}

TEST_F(steady, the_only_timer_is_the_slow_poll_unless_something_waits)
{
	int fired;

	EXPECT_EQ(0, timers_fired("iio_custom", -1, 3000));

	open_three_for_two_counters(self);
	EXPECT_GT(timers_fired("iio_custom", -1, 500), 40);

	event_close(&crowd[2].event);
	sleep_ms(50);
	fired = timers_fired("iio_custom", -1, 5000);
	EXPECT_GE(fired, 4);
	EXPECT_LE(fired, 6);

	event_disable(&crowd[0].event);
	event_disable(&crowd[1].event);
	EXPECT_LE(timers_fired("iio_custom", -1, 5000), 1);
}

/* Turns last from half the interval to twice as long, and 0.8 of it on average. */
TEST_F(steady, turns_follow_the_mux_interval)
{
	char usual[16];

	ASSERT_TRUE(file_read(usual, sizeof(usual), MUX_INTERVAL));
	ASSERT_EQ(0, file_write("20", MUX_INTERVAL));
	open_three_for_two_counters(self);
	EXPECT_NEAR(60000 / (0.8 * 20), timers_fired("iio_custom", -1, 60000), 10);
	EXPECT_EQ(0, file_write(usual, MUX_INTERVAL));
}

/* A disable finds the overwrite, under perf's locks, where a slow console must not be served. */
TEST_F(steady, an_overwrite_is_logged_by_a_worker)
{
	/* A fresh module has not used up its one line a minute. */
	ASSERT_EQ(0, module_restore());
	watch_open(&crowd[0], 0, FLOW(0, IN_WRITE));
	trace_start("printk/console", "msg ~ \"*iio_custom*\"");
	reset_box(self);
	event_disable(&crowd[0].event);
	sleep_ms(100);
	EXPECT_EQ(1, trace_stop("printk/console", "kworker/", "another program"));
}

TEST_HARNESS_MAIN
