// SPDX-License-Identifier: GPL-2.0
/* Skylake's free-running counters have 36 bits, too few for the kernel's poll of 60 s. */
#include "lib/steady.h"

/* A saturated Gen3 x16 link, in counts of 4 bytes: a wrap every 17.5 s */
#define LINK_RATE	(15750000000ULL / 4)

TEST_F(steady, a_saturated_link_wraps_no_count_away)
{
	struct event port;

	lab_quiet();
	lab_steady(lab_iio(self->socket, self->box, 0, 0xff, 0x20), LINK_RATE);
	ASSERT_EQ(0, event_open(&port, EVENT_ON_DIE(self->socket),
				"iio_custom_iio_free_running/event=0xff,umask=0x20/"));
	sleep_ms(50000);
	EXPECT_TRUE(count_ran(event_read(&port), LINK_RATE, 100, 100));
}

TEST_HARNESS_MAIN
