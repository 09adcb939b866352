// SPDX-License-Identifier: GPL-2.0
/* to_host and to_device: the free-running counters of each port */
#include "lib/test.h"

#define TRANSFER	(8 * MIB)

static void open_for(struct __test_metadata *_metadata, struct event *event, const char *name,
		     const struct drive *drive)
{
	ASSERT_EQ(0, event_open(event, 0, "iio_custom/%s,bdf=%#llx/", name, drive->bdf));
}

static __u64 bytes_on_port(const struct drive *drives, int n, const struct drive *drive)
{
	__u64 bytes = 0;

	for (int i = 0; i < n; i++)
		if (drives[i].socket == drive->socket && drives[i].box == drive->box &&
		    drives[i].part == drive->part)
			bytes += (i + 1) * TRANSFER;
	return bytes;
}

TEST(every_drive_is_counted_at_once_without_a_programmable_counter)
{
	static struct event events[MAX_DRIVES], total;
	struct drive drives[MAX_DRIVES];
	int n = drives_find(drives);

	ASSERT_GT(n, 1);
	ASSERT_EQ(0, event_open(&total, 0, "iio_custom/to_host/"));
	for (int i = 0; i < n; i++)
		open_for(_metadata, &events[i], "to_host", &drives[i]);
	for (int i = 0; i < n; i++) {
		drive_read(&drives[i], (i + 1) * TRANSFER);
		EXPECT_EQ(0, lab_counters_of(drives[i].socket, drives[i].box, DATA_IN));
	}
	for (int i = 0; i < n; i++) {
		EXPECT_NEAR(bytes_on_port(drives, n, &drives[i]), event_total(&events[i]), 1);
		EXPECT_NEAR(1, count_share(event_read(&events[i])), 0);
	}
	EXPECT_NEAR(n * (n + 1) / 2 * TRANSFER, event_total(&total), 1);
}

TEST(masks_select_stacks_and_parts_and_peer_writes_count)
{
	struct lab_stack stack;
	struct event event;

	for (int i = 0; lab_get_stack(i, &stack) && !stack.socket; i++) {
		unsigned int parts = i % 2 ? 0x5 : 0;

		ASSERT_EQ(0, event_open(&event, 0, "iio_custom/to_host,stack_mask=%#x,ch_mask=%#x/",
					1U << stack.box, parts));
		lab_sign(DATA_IN, PEER_WRITE);
		EXPECT_NEAR(4.0 * lab_signature(LAB_ALL, 1U << stack.box, parts ?: ~0U),
			    event_total(&event), 0.001);
		event_close(&event);
	}
}

TEST(it_does_not_wait_for_pinned_events)
{
	struct event pinned[IIO_COUNTERS], event;
	struct drive drives[MAX_DRIVES];

	ASSERT_GT(drives_find(drives), 0);
	for (int i = 0; i < IIO_COUNTERS; i++)
		ASSERT_EQ(0, event_open(&pinned[i], EVENT_PINNED, "iio_custom/%s,ch_mask=%d/",
					i % 2 ? "ib_write" : "ob_write", 1 << i));
	open_for(_metadata, &event, "to_host", drives);
	drive_read(drives, TRANSFER);
	EXPECT_NEAR(TRANSFER, event_total(&event), 1);
	EXPECT_NEAR(1, count_share(event_read(&event)), 0);
}

/* Each step is a third of Skylake's 36 bits. */
TEST(a_wrap_loses_nothing)
{
	const __u64 step = (1ULL << 36) / 24 * 8;
	struct drive drives[MAX_DRIVES];
	struct event event;

	ASSERT_GT(drives_find(drives), 0);
	open_for(_metadata, &event, "to_host", drives);
	for (int i = 0; i < 4; i++) {
		lab_inject(lab_at(drives, DATA_IN, MEM_WRITE), step);
		event_read(&event);
	}
	EXPECT_NEAR(4 * 4 * step, event_total(&event), 0.001);
}

TEST(only_skylake_has_the_other_direction)
{
	struct drive drives[MAX_DRIVES];
	struct event event;

	ASSERT_EQ(cpu_generation() == SKX, file_exists(PMU_DIR "/iio_custom/events/to_device"));
	if (cpu_generation() != SKX) {
		EXPECT_EQ(-EINVAL, event_try("iio_custom/event=0xff,umask=0x24,named/"));
		return;
	}
	ASSERT_GT(drives_find(drives), 0);
	open_for(_metadata, &event, "to_device", drives);
	drive_write(drives, TRANSFER);
	drive_read(drives, TRANSFER);
	EXPECT_NEAR(TRANSFER, event_total(&event), 1);
}

TEST(terms_that_the_counters_lack_are_refused)
{
	EXPECT_TRUE(is_refused(EINVAL, "only parts", "iio_custom/to_host,thresh=1/"));
	EXPECT_TRUE(is_refused(EINVAL, "only parts", "iio_custom/to_host,fc_mask=1/"));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
