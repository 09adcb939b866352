// SPDX-License-Identifier: GPL-2.0
/* Lockdown cannot be undone, so this needs a boot of its own. */
#include "lib/steady.h"

#define SECURITY	"/sys/kernel/security"

TEST_F(steady, lockdown_changes_no_count)
{
	static const char *const levels[] = { "integrity", "confidentiality" };
	char state[64];

	for (size_t i = 0; i < ARRAY_SIZE(levels); i++) {
		ASSERT_EQ(0, file_write(levels[i], SECURITY "/lockdown"));
		ASSERT_TRUE(file_read(state, sizeof(state), SECURITY "/lockdown"));
		ASSERT_NULL(strstr(state, "[none]"));
		for (int socket = 0; socket < 2; socket++) {
			struct watch total;

			watch_open(&total, 0, flow_of(socket, LAB_ALL, LAB_ALL, IN_WRITE));
			EXPECT_TRUE(watch_counts_now(&total));
			event_close(&total.event);
		}
	}
}

TEST_HARNESS_MAIN
