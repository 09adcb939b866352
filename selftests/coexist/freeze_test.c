// SPDX-License-Identifier: GPL-2.0
/* Another program freezes the whole socket, which can be seen from Sapphire Rapids on. */
#include "lib/intruder.h"

TEST_F(steady, a_frozen_socket_is_not_running)
{
	struct watch watch;

	self->reload = true;
	watch_open(&watch, 0, FLOW(0, IN_WRITE));
	sleep_ms(100);
	ASSERT_EQ(0, set_socket_frozen(self, true));
	sleep_ms(1100);
	EXPECT_TRUE(watch_ran(&watch, 0, 10));
	EXPECT_EQ(0, set_socket_frozen(self, false));
}

/* Starting a counter thaws the socket, and so would destroy the evidence. */
TEST_F(steady, a_later_event_does_not_hide_a_freeze)
{
	struct watch first, later;

	self->reload = true;
	watch_open(&first, 0, FLOW(0, IN_WRITE));
	sleep_ms(100);
	ASSERT_EQ(0, set_socket_frozen(self, true));
	sleep_ms(300);
	watch_open(&later, 0, flow_of(self->socket, self->other_box, 0, IN_WRITE));
	sleep_ms(1100);
	EXPECT_TRUE(watch_ran(&first, 0, 80));
	EXPECT_TRUE(watch_is_true(&later));
	EXPECT_EQ(0, set_socket_frozen(self, false));
}

TEST_HARNESS_MAIN
