// SPDX-License-Identifier: GPL-2.0
/*
 * From Granite Rapids on, inbound transactions count only on counters 0 and 1.
 * The kernel's allocator does not know, and may put them anywhere.
 */
#include "lib/steady.h"

#define TRANSACTIONS_IN	0x84

static struct watch agents[2], ours;

static struct lab_event start_transactions(SCENE *self)
{
	struct lab_event flow = lab_iio(self->socket, self->box, 0, TRANSACTIONS_IN, MEM_WRITE);

	lab_steady(flow, flow_rate(flow));
	return flow;
}

TEST_F(steady, an_event_waits_rather_than_take_a_forbidden_counter)
{
	watch_open(&ours, EVENT_DISABLED, start_transactions(self));
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	watch_open_kernel(&agents[1], 0, FLOW(1, IN_READ));
	EXPECT_EQ(-EBUSY, event_try("%s", flow_spec(ours.flow)));
	event_enable(&ours.event);
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&ours, 0, 0));

	event_close(&agents[1].event);
	sleep_ms(20);
	EXPECT_TRUE(watch_counts_now(&ours));
	EXPECT_TRUE(watch_ran(&agents[0], 100, 100));
}

TEST_F(steady, an_event_moved_to_a_forbidden_counter_is_not_running)
{
	watch_open(&ours, 0, start_transactions(self));
	EXPECT_TRUE(watch_counts_now(&ours));
	watch_open_kernel(&agents[0], 0, FLOW(0, IN_READ));
	watch_open_kernel(&agents[1], 0, FLOW(1, IN_READ));
	ASSERT_EQ(3, lab_counters_of(self->socket, self->box, DATA_IN));
	sleep_ms(300);
	EXPECT_TRUE(watch_ran(&ours, 20, 30));

	event_close(&agents[0].event);
	sleep_ms(1100);
	EXPECT_TRUE(watch_counts_now(&ours));
	EXPECT_TRUE(watch_is_true(&ours));
	EXPECT_TRUE(watch_ran(&agents[1], 100, 100));
}

TEST_HARNESS_MAIN
