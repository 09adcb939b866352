// SPDX-License-Identifier: GPL-2.0
/* intel_uncore loads after us. Boot without it. */
#include "lib/steady.h"

#define UNCORE_REFERENCES	"/sys/module/intel_uncore/refcnt"

static struct watch ours[FLOW_PARTS];

TEST_F(steady, loading_us_suggests_intel_uncore_but_does_not_load_it)
{
	EXPECT_FALSE(module_present("intel_uncore"));
	EXPECT_FALSE(source_is_borrowed());
	EXPECT_EQ(0, shell("modinfo -F softdep $IIO_CUSTOM_KO | grep -q 'pre:.*intel.uncore'"));
}

TEST_F(steady, counting_goes_on_when_intel_uncore_loads)
{
	struct watch total, pinned, agent;

	self->reload = true;
	ASSERT_EQ(0, module_restore());
	for (int part = 0; part < 3; part++)
		watch_open(&ours[part], 0, FLOW(part, IN_WRITE));
	watch_open(&total, 0, flow_of(0, LAB_ALL, LAB_ALL, OUT_WRITE));
	watch_open(&pinned, EVENT_PINNED, FLOW(0, OUT_WRITE));
	sleep_ms(200);
	klog_mark();
	ASSERT_EQ(0, shell("modprobe intel_uncore"));
	EXPECT_TRUE(source_is_borrowed());
	EXPECT_TRUE(pmu_exists("iio_custom_cha"));

	watch_open_kernel(&agent, 0, FLOW(1, OUT_WRITE));
	EXPECT_TRUE(watch_counts_now(&total));
	EXPECT_TRUE(watch_counts_now(&pinned));
	sleep_ms(1500);
	EXPECT_TRUE(watch_ran(&agent, 100, 100));
	EXPECT_TRUE(watch_is_true(&total));
	EXPECT_TRUE(watch_is_true(&pinned));
	for (int part = 0; part < 3; part++)
		EXPECT_TRUE(watch_ran(&ours[part], 30, 70));
	EXPECT_NULL(strstr(klog_take(), "another program"));
}

TEST_F(steady, intel_uncore_stays_until_we_have_left)
{
	self->reload = true;
	ASSERT_EQ(0, shell("modprobe intel_uncore"));
	EXPECT_EQ(-EWOULDBLOCK, module_remove("intel_uncore"));

	ASSERT_EQ(0, module_remove("iio_custom"));
	EXPECT_EQ(0, file_number(UNCORE_REFERENCES));
	ASSERT_EQ(0, module_insert(""));
	EXPECT_EQ(-EWOULDBLOCK, module_remove("intel_uncore"));

	ASSERT_EQ(0, module_remove("iio_custom"));
	EXPECT_EQ(0, module_remove("intel_uncore"));
}

TEST_F(steady, direct_counting_resumes_when_intel_uncore_fails_to_load)
{
	self->reload = true;
	watch_open(&ours[0], 0, FLOW(0, IN_WRITE));
	ASSERT_NE(0, shell("modprobe intel_uncore uncore_no_discover=perhaps 2>/dev/null"));
	EXPECT_FALSE(source_is_borrowed());
	EXPECT_TRUE(watch_counts_now(&ours[0]));
	EXPECT_TRUE(watch_is_true(&ours[0]));
}

/* The reader that we chose is not the one that intel_uncore will. */
TEST_F(steady, events_follow_intel_uncore_to_its_cpu)
{
	int first = pmu_reader("iio_custom", self->socket);

	self->reload = true;
	ASSERT_EQ(0, cpu_set_online(first, false));
	ASSERT_EQ(0, cpu_set_online(first, true));
	watch_open(&ours[0], 0, FLOW(0, IN_WRITE));
	ASSERT_EQ(0, shell("modprobe intel_uncore"));
	EXPECT_EQ(pmu_reader("uncore_iio_0", self->socket), pmu_reader("iio_custom", self->socket));
	EXPECT_TRUE(watch_counts_now(&ours[0]));
	EXPECT_TRUE(watch_is_true(&ours[0]));
}

/* Loads us @delay_us after intel_uncore has reached @state, or has been asked for if NULL. */
static int load_at_once(const char *state, int delay_us)
{
	char now[16] = "";
	int status, error;
	pid_t child = fork();

	if (!child)
		_exit(shell("modprobe intel_uncore"));
	while (state && strcmp(now, state) && strcmp(now, "live")) {
		usleep(200);
		file_read(now, sizeof(now), "/sys/module/intel_uncore/initstate");
	}
	usleep(delay_us);
	error = module_insert("");
	waitpid(child, &status, 0);
	return error ?: status;
}

TEST_F(steady, both_modules_may_load_at_once)
{
	self->reload = true;
	for (int round = 0; round < 6; round++) {
		ASSERT_EQ(0, module_remove("iio_custom"));
		module_remove("intel_uncore");
		ASSERT_EQ(0, load_at_once(round < 4 ? NULL : "coming", round % 4 * 20000));
		EXPECT_TRUE(source_is_borrowed());
		EXPECT_TRUE(pmu_exists("iio_custom_cha"));
		EXPECT_EQ(1, file_number(UNCORE_REFERENCES));
		watch_open(&ours[0], 0, flow_of(self->socket, LAB_ALL, LAB_ALL, IN_WRITE));
		EXPECT_TRUE(watch_counts_now(&ours[0]));
		event_close(&ours[0].event);
	}
}

TEST_HARNESS_MAIN
