// SPDX-License-Identifier: GPL-2.0
/* What another program left in the registers before an event was opened */
#include "lib/intruder.h"

static struct watch ours, agent;

TEST_F(steady, a_frozen_socket_is_thawed)
{
	/* A die's first counter starts twice, so that a thaw at load alone does not pass. */
	for (int round = 0; round < 2; round++) {
		ASSERT_EQ(0, set_socket_frozen(self, true));
		watch_open(&ours, 0, FLOW(0, IN_WRITE));
		EXPECT_TRUE(watch_counts_now(&ours));
		EXPECT_TRUE(watch_ran(&ours, 100, 100));
		event_close(&ours.event);
	}
	EXPECT_EQ(0, set_socket_frozen(self, false));
}

TEST_F(steady, a_frozen_box_is_thawed)
{
	self->reload = true;
	lab_poke(BOX, LAB_BOX_CONTROL, freeze_bit());
	watch_open(&ours, 0, FLOW(0, IN_WRITE));
	EXPECT_TRUE(watch_counts_now(&ours));
}

TEST_F(steady, a_frozen_box_is_thawed_even_if_it_does_not_read_as_frozen)
{
	self->reload = true;
	lab_fault(self->socket, LAB_FAULT_FREEZE_HIDDEN);
	lab_poke(BOX, LAB_BOX_CONTROL, freeze_bit());
	watch_open(&ours, 0, FLOW(0, IN_WRITE));
	EXPECT_TRUE(watch_counts_now(&ours));
	lab_fault(self->socket, 0);
}

/* The kernel's driver pays no heed to a control in use, so there its own user takes the place. */
TEST_F(steady, a_group_is_refused_when_one_counter_is_left_for_two_members)
{
	struct event leader, sibling;

	self->reload = true;
	for (int counter = 0; counter < 2; counter++) {
		if (source_is_borrowed())
			watch_open_kernel(&agent, EVENT_PINNED, FLOW(0, IN_READ));
		else
			lab_poke(BOX, LAB_CONTROL + counter, foreign_control(0));
		ASSERT_EQ(0, event_open(&leader, EVENT_DISABLED, "iio_custom/ib_write/"));
		EXPECT_EQ(-EBUSY, event_open_sibling(&sibling, &leader, "iio_custom/ib_read/"))
			TH_LOG("counter %d", counter);
		event_close(&sibling);

		ASSERT_EQ(0, event_open_sibling(&sibling, &leader, "iio_custom/ob_write/"));
		event_enable(&leader);
		sleep_ms(100);
		EXPECT_TRUE(count_ran(event_read_die(&leader, self->socket),
				      flow_rate(flow_of(self->socket, LAB_ALL, LAB_ALL, IN_WRITE)),
				      100, 100));
		event_close(&sibling);
		event_close(&leader);
		event_close(&agent.event);
		lab_poke(BOX, LAB_CONTROL + counter, 0);
	}
}

TEST_HARNESS_MAIN
