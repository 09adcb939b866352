// SPDX-License-Identifier: GPL-2.0
/*
 * perf's pattern for the kernel's PMUs matches ours too, and perf adds up all
 * matches. Our copy of such an event drops out, and no other event does.
 */
#include "lib/steady.h"

#define RAW		"event=0x83,umask=1,ch_mask=0xff,fc_mask=7"
#define KERNELS		"uncore_iio_[0-9]/" RAW "/"
#define INJECTED	1000

static struct event kernels, ours;

/* As perf does, opens both before it enables either. */
static struct count count_beside(struct __test_metadata *_metadata, const char *kernel_spec,
				 const char *spec, struct lab_event flow)
{
	struct count count;

	lab_quiet();
	EXPECT_EQ(0, event_open(&ours, EVENT_DISABLED, "%s", spec));
	EXPECT_EQ(0, event_open(&kernels, EVENT_DISABLED, "%s", kernel_spec));
	event_enable(&ours);
	event_enable(&kernels);
	lab_inject(flow, INJECTED);
	count = event_read(&ours);
	event_close(&ours);
	event_close(&kernels);
	return count;
}

TEST_F(steady, our_copy_of_the_kernels_event_has_no_count_and_no_times)
{
	struct lab_event cha = { self->socket, LAB_CHA, 1, LAB_NONE, 0x50, 1 };
	struct count count;

	count = count_beside(_metadata, KERNELS, "iio_custom/" RAW "/", FLOW(0, IN_WRITE));
	EXPECT_EQ(0, count.value | count.enabled | count.running);
	count = count_beside(_metadata, "uncore_cha_*/event=0x50,umask=1/",
			     "iio_custom_cha/event=0x50,umask=1/", cha);
	EXPECT_EQ(0, count.value | count.enabled | count.running);
}

TEST_F(steady, named_events_and_events_with_a_selector_always_count)
{
	char specs[][96] = { "iio_custom/ib_write/", "iio_custom/ib_write,ch_mask=0xff,fc_mask=7/",
			     "", "" };

	sprintf(specs[2], "iio_custom/" RAW ",stack_mask=%#x/", 1 << self->box);
	sprintf(specs[3], "iio_custom/" RAW ",bdf=%#lx/", self->drive.bdf);
	for (size_t i = 0; i < ARRAY_SIZE(specs); i++) {
		EXPECT_EQ(INJECTED, count_beside(_metadata, KERNELS, specs[i],
						 FLOW(self->drive.part, IN_WRITE)).value)
			TH_LOG("%s", specs[i]);
	}
}

TEST_F(steady, a_raw_event_counts_beside_another_event_or_a_single_box)
{
	static const char *const others[] = {
		"uncore_iio_[0-9]/event=0x83,umask=4,ch_mask=0xff,fc_mask=7/",
		"uncore_iio_0/" RAW "/",
	};

	for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
		EXPECT_EQ(INJECTED, count_beside(_metadata, others[i], "iio_custom/" RAW "/",
						 FLOW(0, IN_WRITE)).value)
			TH_LOG("%s", others[i]);
	}
}

TEST_F(steady, a_raw_event_counts_beside_the_same_one_of_another_process)
{
	int status;

	lab_quiet();
	ASSERT_EQ(0, event_open(&kernels, 0, KERNELS));
	if (!fork()) {
		if (event_open(&ours, 0, "iio_custom/" RAW "/"))
			_exit(1);
		lab_inject(FLOW(0, IN_WRITE), INJECTED);
		_exit(event_read(&ours).value != INJECTED);
	}
	wait(&status);
	EXPECT_EQ(0, status);
	EXPECT_EQ(INJECTED, event_read(&kernels).value);
}

TEST_HARNESS_MAIN
