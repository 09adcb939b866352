// SPDX-License-Identifier: GPL-2.0
/* The reason for a refusal reaches the ordinary kernel log, and does not flood it. */
#include "lib/test.h"

#define NO_DEVICE	"iio_custom/ib_write,bdf=0x%x00f8"

FIXTURE(log) {
};

/* A fresh module has all its lines of this minute left. */
FIXTURE_SETUP(log)
{
	ASSERT_EQ(0, module_reload("aliases=none"));
	klog_mark();
}

FIXTURE_TEARDOWN_PARENT(log)
{
	EXPECT_EQ(0, module_restore());
}

static int lines_logged(void)
{
	int lines = 0;

	for (const char *text = klog_take(); *text; text++)
		lines += *text == '\n';
	return lines;
}

TEST_F(log, perfs_user_finds_one_line_and_a_probe_leaves_none)
{
	EXPECT_EQ(0, shell("perf stat -a -e iio_custom/ib_write/ true 2>/dev/null"));
	EXPECT_EQ(-ENODEV, event_try(NO_DEVICE ",quiet/", 0x70));
	EXPECT_EQ(0, lines_logged());

	shell("perf stat -a -e iio_custom/ib_write,bdf=1700/ true 2>/dev/null");
	EXPECT_STREQ("refused an event: no device 0000:06:14.4\n",
		     strstr(klog_take(), "refused") ?: "");

	for (int domain = 0x70; domain < 0x170; domain++)
		EXPECT_EQ(-ENODEV, event_try(NO_DEVICE "/", domain));
	EXPECT_EQ(9, lines_logged());
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
