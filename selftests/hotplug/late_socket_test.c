// SPDX-License-Identifier: GPL-2.0
/* A socket that has never been online when the module loads. Boot with maxcpus=. */
#include "lib/steady.h"

TEST_F(steady, a_socket_that_comes_online_after_load_counts)
{
	struct watch first, total, port = { .flow = start_drive_flow(self, IN_READ) };
	struct event cha;

	ASSERT_EQ(-1, pmu_reader("iio_custom", self->socket));
	watch_open(&first, 0, flow_of(0, LAB_ALL, LAB_ALL, OUT_WRITE));
	ASSERT_EQ(0, socket_set_online(self->socket, true));

	watch_open(&total, 0, flow_of(self->socket, LAB_ALL, LAB_ALL, IN_WRITE));
	ASSERT_EQ(0, event_open(&port.event, 0, "iio_custom/ib_read,bdf=%#lx/", self->drive.bdf));
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&first, 100, 100));
	EXPECT_TRUE(watch_ran(&total, 100, 100));
	EXPECT_TRUE(watch_ran(&port, 100, 100));
	if (!self->had_uncore)
		return;

	/* The kernel's driver ignores the discovery table of a socket that had no CPU online. */
	ASSERT_EQ(pmu_reader("uncore_cha_0", self->socket),
		  pmu_reader("iio_custom_cha", self->socket));
	if (pmu_reader("uncore_cha_0", self->socket) < 0)
		return;

	ASSERT_EQ(0, event_open(&cha, 0, "iio_custom_cha/event=0x50,umask=1/"));
	lab_inject((struct lab_event){ self->socket, LAB_CHA, 1, LAB_NONE, 0x50, 1 }, 1234);
	EXPECT_EQ(1234, event_read_die(&cha, self->socket).value);
}

TEST_HARNESS_MAIN
