// SPDX-License-Identifier: GPL-2.0
/* Another program freezes the whole socket, which can be seen from Sapphire Rapids on. */
#include <fcntl.h>

#include "lib/steady.h"

#define GLOBAL_CONTROL	0x2ff0

static bool set_frozen(int socket, __u64 frozen)
{
	char path[32];
	bool done;
	int fd;

	sprintf(path, "/dev/cpu/%d/msr", pmu_reader("iio_custom", socket));
	if (!file_exists("%s", path))
		shell("modprobe msr");
	fd = open(path, O_WRONLY);
	done = pwrite(fd, &frozen, sizeof(frozen), GLOBAL_CONTROL) == sizeof(frozen);
	close(fd);
	return done;
}

TEST_F(steady, a_socket_that_was_left_frozen_counts)
{
	struct watch watch;

	ASSERT_TRUE(set_frozen(self->socket, true));
	watch_open(&watch, 0, FLOW(0, IN_WRITE));
	EXPECT_TRUE(watch_counts_now(&watch));
	EXPECT_TRUE(set_frozen(self->socket, false));
}

TEST_F(steady, a_frozen_socket_is_not_running)
{
	struct watch watch;

	self->reload = true;
	watch_open(&watch, 0, FLOW(0, IN_WRITE));
	sleep_ms(100);
	ASSERT_TRUE(set_frozen(self->socket, true));
	sleep_ms(1100);
	EXPECT_TRUE(watch_ran(&watch, 0, 10));
	EXPECT_TRUE(set_frozen(self->socket, false));
}

/* Starting a counter thaws the socket, and so would destroy the evidence. */
TEST_F(steady, a_later_event_does_not_hide_a_freeze)
{
	struct watch first, later;

	self->reload = true;
	watch_open(&first, 0, FLOW(0, IN_WRITE));
	sleep_ms(100);
	ASSERT_TRUE(set_frozen(self->socket, true));
	sleep_ms(300);
	watch_open(&later, 0, flow_of(self->socket, self->other_box, 0, IN_WRITE));
	sleep_ms(1100);
	EXPECT_TRUE(watch_ran(&first, 0, 80));
	EXPECT_TRUE(watch_is_true(&later));
	EXPECT_TRUE(set_frozen(self->socket, false));
}

TEST_HARNESS_MAIN
