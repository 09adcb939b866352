// SPDX-License-Identifier: GPL-2.0
/* The kernel's users get back the counters that we borrowed, unless our user pinned them. */
#include "lib/steady.h"

#define CHA_COUNTERS	4

static struct watch agents[IIO_COUNTERS], ours[IIO_COUNTERS];

static void fill_inbound(SCENE *self, unsigned int flags)
{
	for (int part = 0; part < 2; part++)
		watch_open(&ours[part], flags, FLOW(part, IN_WRITE));
}

TEST_F(steady, a_late_agent_gets_a_counter_and_we_share_the_other)
{
	fill_inbound(self, 0);
	sleep_ms(100);
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	for (int i = 0; i < 2; i++)
		EXPECT_TRUE(watch_runs(&ours[i], 500, 45, 70));
	EXPECT_TRUE(watch_ran(&agents[0], 99, 100));

	event_close(&agents[0].event);
	sleep_for_turns(20);
	for (int i = 0; i < 2; i++) {
		EXPECT_TRUE(watch_counts_now(&ours[i]));
		EXPECT_TRUE(watch_is_true(&ours[i]));
	}
}

/* perf iostat opens such a group. */
TEST_F(steady, a_late_group_that_needs_the_whole_box_runs)
{
	watch_open(&ours[0], 0, FLOW(0, IN_WRITE));
	watch_open_kernel(&agents[0], EVENT_DISABLED, FLOW(1, 0));
	for (int kind = 1; kind < FLOW_KINDS; kind++) {
		agents[kind].flow = FLOW(1, kind);
		ASSERT_EQ(0, event_open_sibling(&agents[kind].event, &agents[0].event, "%s",
						flow_kernel_spec(agents[kind].flow)));
	}
	sleep_ms(100);
	event_enable(&agents[0].event);
	sleep_ms(1000);
	for (int kind = 0; kind < FLOW_KINDS; kind++)
		EXPECT_TRUE(watch_ran(&agents[kind], 99, 100));
	EXPECT_TRUE(watch_is_true(&ours[0]));

	event_disable(&agents[0].event);
	sleep_for_turns(20);
	EXPECT_TRUE(watch_counts_now(&ours[0]));
}

/* The perf core gives a pinned event a single try. */
TEST_F(steady, a_late_agent_that_is_pinned_runs)
{
	fill_inbound(self, 0);
	watch_open_kernel(&agents[0], EVENT_PINNED, FLOW(0, IN_READ));
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&agents[0], 100, 100));
}

static double share_from_now(const struct watch *watch)
{
	struct count before = event_read(&watch->event);

	sleep_for_turns(400);
	return count_share(count_since(before, event_read(&watch->event)));
}

TEST_F(steady, an_earlier_agent_that_takes_turns_keeps_its_share)
{
	ASSERT_EQ(0, stretch_kernel_turns(self, true));
	watch_open(&ours[0], EVENT_DISABLED, FLOW(0, IN_WRITE));
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	agents[1].flow = FLOW(1, IN_READ);
	ASSERT_EQ(0, event_open_sibling(&agents[1].event, &agents[0].event, "%s",
					flow_kernel_spec(agents[1].flow)));
	watch_open_kernel(&agents[2], 0, FLOW(2, IN_READ));
	for (int i = 0; i < 3; i++)
		EXPECT_NEAR(0.5, share_from_now(&agents[i]), 5);

	event_enable(&ours[0].event);
	for (int i = 0; i < 3; i++)
		EXPECT_NEAR(0.5, share_from_now(&agents[i]), 5);
	EXPECT_TRUE(watch_ran(&ours[0], 0, 55));
	EXPECT_EQ(0, stretch_kernel_turns(self, false));
}

TEST_F(steady, a_group_with_a_software_event_gives_way_too)
{
	struct event clock;

	watch_open(&ours[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&ours[1], &ours[0].event, FLOW(1, IN_WRITE));
	ASSERT_EQ(0, event_open_sibling(&clock, &ours[0].event, "software/config=0/"));
	sleep_ms(100);
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	sleep_ms(1000);
	EXPECT_TRUE(watch_ran(&agents[0], 99, 100));
	EXPECT_TRUE(watch_is_true(&ours[0]));

	event_close(&agents[0].event);
	sleep_for_turns(20);
	EXPECT_TRUE(watch_counts_now(&ours[1]));
}

TEST_F(steady, what_our_user_pinned_stays)
{
	fill_inbound(self, EVENT_PINNED);
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&agents[0], 0, 0));
	EXPECT_TRUE(watch_ran(&ours[0], 100, 100));
	EXPECT_TRUE(watch_ran(&ours[1], 100, 100));

	event_disable(&ours[0].event);
	sleep_ms(20);
	EXPECT_TRUE(watch_counts_now(&agents[0]));
}

TEST_F(steady, an_agent_of_another_unit_gets_a_counter_too)
{
	struct lab_event flow = flow_start_unit(self->socket, LAB_CHA, CHA_COUNTERS);

	for (int i = 0; i < CHA_COUNTERS; i++)
		watch_open(&ours[i], 0, flow_start_unit(self->socket, LAB_CHA, i));
	flow.box = 1;
	watch_open_kernel(&agents[0], 0, flow);
	sleep_for_turns(1000);
	EXPECT_TRUE(watch_ran(&agents[0], 99, 100));
	for (int i = 0; i < CHA_COUNTERS; i++)
		EXPECT_TRUE(watch_ran(&ours[i], 70, 82));
}

TEST_F(steady, an_agent_that_does_not_wait_costs_no_register_access)
{
	__u64 alone;

	fill_inbound(self, 0);
	sleep_ms(500);
	alone = accesses_during(5000);
	watch_open_kernel(&agents[0], 0, FLOW(0, OUT_WRITE));
	EXPECT_EQ(alone, accesses_during(5000));
	EXPECT_TRUE(watch_ran(&ours[0], 100, 100));
	EXPECT_TRUE(watch_ran(&agents[0], 100, 100));
}

/*
 * For a task with a pinned event, the perf core disables every PMU of the CPU and
 * adds their events again. The kernel's driver freezes its boxes meanwhile. Linux
 * 6.2 to 6.11 does the same whenever any event is enabled.
 */
TEST_F(steady, the_kernels_own_freeze_is_not_another_program)
{
	struct perf_event_attr attr;
	struct event clocks[2];

	ASSERT_EQ(0, module_restore());
	klog_mark();
	watch_open_kernel(&agents[0], 0, FLOW(0, OUT_WRITE));
	/* Two groups that do not fit together, so that the core keeps trying to add one */
	for (int i = 0; i < 2; i++) {
		ASSERT_EQ(0, event_open(&clocks[i], EVENT_ON_DIE(self->socket),
					"software/config=0/"));
		watch_open_sibling(&ours[2 * i], &clocks[i], FLOW(i, IN_WRITE));
		watch_open_sibling(&ours[2 * i + 1], &clocks[i], FLOW(i, IN_READ));
	}

	cpu_run_on(clocks[0].fds[0].cpu);
	event_encode(&attr, "software", "config=1");
	attr.pinned = 1;
	attr.disabled = 1;
	attr.enable_on_exec = 1;
	attr.inherit = 1;
	ASSERT_GE(event_open_attr(&attr, 0, -1, -1), 0);
	for (int i = 0; i < 10; i++) {
		ASSERT_EQ(0, shell(":"));
		sleep_ms(5);
	}
	for (int i = 0; i < IIO_COUNTERS; i++)
		EXPECT_TRUE(watch_runs(&ours[i], 300, 40, 60));
	EXPECT_TRUE(watch_ran(&agents[0], 100, 100));
	EXPECT_STREQ("", klog_take());
}

TEST_HARNESS_MAIN
