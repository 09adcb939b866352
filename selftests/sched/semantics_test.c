// SPDX-License-Identifier: GPL-2.0
/* Pinned events, groups and ioctls, as in perf_event_open(2) */
#include <sys/ioctl.h>

#include "lib/steady.h"

static struct watch watches[8];

static int group_ioctl(const struct event *event, unsigned long request)
{
	return ioctl(event->fds[0].fd, request, PERF_IOC_FLAG_GROUP);
}

TEST_F(steady, a_pinned_event_always_runs_in_a_crowd)
{
	struct watch pinned;

	for (int part = 0; part < FLOW_PARTS; part++)
		watch_open(&watches[part], 0, FLOW(part, IN_WRITE));
	watch_open(&pinned, EVENT_PINNED, FLOW(0, IN_READ));
	sleep_for_turns(1000);
	EXPECT_TRUE(watch_ran(&pinned, 100, 100));
	for (int part = 0; part < FLOW_PARTS; part++)
		EXPECT_TRUE(watch_ran(&watches[part], 23, 27));
}

TEST_F(steady, a_pinned_event_without_room_reads_end_of_file_until_enabled)
{
	for (int part = 0; part < 3; part++)
		watch_open(&watches[part], EVENT_PINNED, FLOW(part, IN_WRITE));
	sleep_ms(50);
	EXPECT_TRUE(watch_ran(&watches[0], 100, 100));
	EXPECT_TRUE(watch_ran(&watches[1], 100, 100));
	EXPECT_TRUE(event_read(&watches[2].event).lost);

	event_close(&watches[0].event);
	sleep_ms(50);
	EXPECT_TRUE(event_read(&watches[2].event).lost);
	event_enable(&watches[2].event);
	EXPECT_TRUE(watch_counts_now(&watches[2]));
	EXPECT_TRUE(watch_is_true(&watches[2]));
}

TEST_F(steady, pinned_events_share_a_counter)
{
	for (int i = 0; i < 6; i++)
		watch_open(&watches[i], EVENT_PINNED, FLOW(i % 2, IN_WRITE));
	sleep_ms(100);
	for (int i = 0; i < 6; i++)
		EXPECT_TRUE(watch_ran(&watches[i], 100, 100));
}

TEST_F(steady, a_pinned_group_that_does_not_fit_holds_no_counter)
{
	watch_open(&watches[0], EVENT_PINNED, FLOW(0, IN_WRITE));
	watch_open(&watches[1], EVENT_PINNED | EVENT_DISABLED, FLOW(1, IN_WRITE));
	watch_open_sibling(&watches[2], &watches[1].event, FLOW(2, IN_WRITE));
	event_enable(&watches[1].event);
	watch_open(&watches[3], 0, FLOW(3, IN_WRITE));
	sleep_ms(100);
	EXPECT_TRUE(event_read(&watches[1].event).lost);
	EXPECT_TRUE(watch_ran(&watches[2], 0, 0));
	EXPECT_TRUE(watch_ran(&watches[0], 100, 100));
	EXPECT_TRUE(watch_ran(&watches[3], 100, 100));
}

TEST_F(steady, only_what_happens_while_enabled_is_counted)
{
	struct lab_event flow = FLOW(0, IN_WRITE);
	const struct event *event = &watches[0].event;

	lab_quiet();
	watch_open(&watches[0], EVENT_DISABLED, flow);
	watch_open(&watches[1], 0, flow);
	lab_inject(flow, 1);
	event_enable(event);
	lab_inject(flow, 20);
	event_disable(event);
	lab_inject(flow, 300);
	EXPECT_EQ(20, event_read(event).value);
	event_enable(event);
	lab_inject(flow, 4000);
	EXPECT_EQ(4020, event_read(event).value);
	EXPECT_EQ(4321, event_read(&watches[1].event).value);
}

TEST_F(steady, reset_clears_the_count_of_one_sharer_and_no_time)
{
	struct lab_event flow = FLOW(0, IN_WRITE);
	struct count count;

	lab_quiet();
	watch_open(&watches[0], 0, flow);
	watch_open(&watches[1], 0, flow);
	sleep_ms(50);
	lab_inject(flow, 100);
	event_reset(&watches[0].event);
	lab_inject(flow, 23);
	count = event_read(&watches[0].event);
	EXPECT_EQ(23, count.value);
	EXPECT_GE(count.running, 49 * MSEC);
	EXPECT_EQ(count.enabled, count.running);
	EXPECT_EQ(123, event_read(&watches[1].event).value);
}

TEST_F(steady, ioctls_reach_a_whole_group)
{
	struct lab_event flow = FLOW(1, IN_WRITE);
	const struct event *leader = &watches[0].event;

	lab_quiet();
	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], leader, flow);
	lab_inject(flow, 1);
	ASSERT_EQ(0, group_ioctl(leader, PERF_EVENT_IOC_RESET));
	lab_inject(flow, 20);
	ASSERT_EQ(0, group_ioctl(leader, PERF_EVENT_IOC_DISABLE));
	lab_inject(flow, 300);
	ASSERT_EQ(0, group_ioctl(leader, PERF_EVENT_IOC_ENABLE));
	lab_inject(flow, 4000);
	EXPECT_EQ(4020, event_read(&watches[1].event).value);
}

TEST_F(steady, a_disabled_sibling_gives_up_its_counter)
{
	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(1, IN_WRITE));
	watch_open(&watches[2], 0, FLOW(2, IN_WRITE));
	sleep_for_turns(100);
	event_disable(&watches[1].event);
	sleep_ms(20);
	EXPECT_TRUE(watch_counts_now(&watches[0]));
	EXPECT_TRUE(watch_counts_now(&watches[2]));

	event_enable(&watches[1].event);
	sleep_for_turns(100);
	for (int i = 0; i < 3; i++)
		EXPECT_TRUE(watch_ran(&watches[i], 40, 90));
}

TEST_F(steady, a_disabled_sibling_still_needs_room_in_its_group)
{
	struct event third;

	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(1, IN_WRITE));
	event_disable(&watches[1].event);
	EXPECT_EQ(-EINVAL, event_open_sibling(&third, &watches[0].event, "%s",
					      flow_spec(FLOW(2, IN_WRITE))));
}

TEST_F(steady, siblings_outlive_their_leader)
{
	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(1, IN_WRITE));
	watch_open_sibling(&watches[2], &watches[0].event, FLOW(1, OUT_WRITE));
	watch_open(&watches[3], 0, FLOW(2, IN_WRITE));
	sleep_ms(100);
	event_close(&watches[0].event);
	/* Some kernels schedule the orphans only at the next change of the context. */
	watch_open(&watches[4], 0, FLOW(2, OUT_WRITE));
	sleep_ms(20);
	for (int i = 1; i < 5; i++) {
		EXPECT_TRUE(watch_counts_now(&watches[i]));
		EXPECT_TRUE(watch_is_true(&watches[i]));
	}
}

TEST_F(steady, any_cpu_opens_and_reads_the_die)
{
	struct perf_event_attr attr;

	event_encode(&attr, "iio_custom", "ib_write");
	for (int cpu = 0; cpu < cpu_count(); cpu++) {
		struct watch watch = {
			.event = { .nr_fds = 1, .fds[0].fd = event_open_attr(&attr, -1, cpu, -1) },
			.flow = flow_of(cpu_socket(cpu), LAB_ALL, LAB_ALL, IN_WRITE),
		};

		ASSERT_GE(watch.event.fds[0].fd, 0);
		for (int reader = 0; reader < cpu_count(); reader++) {
			cpu_run_on(reader);
			sleep_ms(20);
			EXPECT_TRUE(watch_ran(&watch, 100, 100));
		}
		event_close(&watch.event);
	}
}

/* The page's running time cannot be corrected, so it must not invite a read. */
TEST_F(steady, the_mapped_page_offers_no_counter)
{
	struct perf_event_mmap_page *page;

	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, watches[0].event.fds[0].fd, 0);
	ASSERT_NE(MAP_FAILED, page);
	EXPECT_TRUE(watch_counts_now(&watches[0]));
	EXPECT_EQ(0, page->index);
	EXPECT_FALSE(page->capabilities & 1 << 2) TH_LOG("cap_user_rdpmc is set");
}

TEST_F(steady, an_open_event_keeps_the_module_loaded)
{
	watch_open(&watches[0], EVENT_DISABLED, FLOW(0, IN_WRITE));
	EXPECT_EQ(-EWOULDBLOCK, module_remove("iio_custom"));
}

TEST_HARNESS_MAIN
