// SPDX-License-Identifier: GPL-2.0
/* Another program writes the registers, as pcm-iio and LIKWID do. */
#include "lib/intruder.h"

#define COUNTER_RANGE	(1ULL << 48)

static struct watch ours[IIO_COUNTERS];

static void preset_counters(SCENE *self, __u64 value)
{
	for (int counter = 0; counter < IIO_COUNTERS; counter++)
		lab_poke(BOX, LAB_COUNTER + counter, value);
}

/* Opens one event and returns the counter that it got. */
static int open_one(SCENE *self, unsigned int flags)
{
	self->reload = true;
	watch_open(&ours[0], flags, FLOW(0, IN_WRITE));
	return __builtin_ctz(lab_counters_of(self->socket, self->box, DATA_IN));
}

static void fill_stack(SCENE *self)
{
	self->reload = true;
	for (int kind = 0; kind < FLOW_KINDS; kind++)
		watch_open(&ours[kind], 0, FLOW(0, kind));
}

TEST_F(steady, a_reset_counter_is_a_spoiled_stretch_for_every_sharer)
{
	int counter = open_one(self, 0);
	struct watch elsewhere;

	watch_open(&ours[1], 0, ours[0].flow);
	watch_open(&elsewhere, 0, flow_of(self->socket, self->other_box, 0, IN_WRITE));
	sleep_ms(300);
	EXPECT_TRUE(watch_ran(&ours[0], 100, 100));
	sleep_ms(100);
	lab_poke(BOX, LAB_COUNTER + counter, 0);
	sleep_ms(1);
	EXPECT_TRUE(watch_ran(&ours[0], 70, 80));
	EXPECT_TRUE(watch_ran(&ours[1], 0, 80));
	EXPECT_TRUE(watch_ran(&elsewhere, 100, 100));
}

TEST_F(steady, a_reset_shows_even_when_the_counter_passes_its_old_value)
{
	int counter;

	preset_counters(self, 0);
	counter = open_one(self, 0);
	sleep_ms(50);
	lab_poke(BOX, LAB_COUNTER + counter, 0);
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&ours[0], 0, 20));
}

TEST_F(steady, a_reset_of_a_high_counter_is_no_wrap)
{
	static const __u64 below_top[] = { COUNTER_RANGE / 8, COUNTER_RANGE / 128, 1000000000 };

	for (size_t i = 0; i < ARRAY_SIZE(below_top); i++) {
		int counter;

		preset_counters(self, COUNTER_RANGE - below_top[i]);
		counter = open_one(self, 0);
		sleep_ms(50);
		lab_poke(BOX, LAB_COUNTER + counter, 0);
		sleep_ms(200);
		EXPECT_TRUE(watch_ran(&ours[0], 0, 20)) TH_LOG("%#llx below", below_top[i]);
		event_close(&ours[0].event);
	}
}

/* Traffic takes the counter towards the top of its range while the event is open. */
TEST_F(steady, a_reset_of_a_counter_that_grew_high_is_no_wrap)
{
	const __u64 step = COUNTER_RANGE / 256;
	struct count count;
	__u64 total = 0;
	int counter;

	lab_quiet();
	preset_counters(self, COUNTER_RANGE / 2);
	counter = open_one(self, 0);
	for (; total < COUNTER_RANGE / 2 - step; total += step) {
		lab_inject(ours[0].flow, step);
		sleep_ms(1100);
	}
	ASSERT_EQ(total, event_read(&ours[0].event).value);

	lab_poke(BOX, LAB_COUNTER + counter, 0);
	sleep_ms(100);
	count = event_read(&ours[0].event);
	EXPECT_EQ(total, count.value);
	EXPECT_GE(count.enabled - count.running, 99 * MSEC);
}

TEST_F(steady, an_overwritten_control_is_seen_at_the_next_read)
{
	int counter = open_one(self, 0);

	EXPECT_TRUE(watch_counts_now(&ours[0]));
	sleep_ms(50);
	lab_poke(BOX, LAB_CONTROL + counter, foreign_control(0));
	sleep_ms(50);
	EXPECT_TRUE(watch_ran(&ours[0], 45, 55));
}

TEST_F(steady, a_wiped_box_is_seen_by_all_its_events_and_by_totals)
{
	struct watch total;

	self->reload = true;
	watch_open(&total, 0, flow_of(self->socket, LAB_ALL, LAB_ALL, IN_READ));
	watch_open(&ours[0], 0, FLOW(0, IN_WRITE));
	watch_open(&ours[1], 0, FLOW(0, OUT_WRITE));
	sleep_ms(100);
	lab_poke(BOX, LAB_BOX_CONTROL, clear_controls_bit());
	sleep_ms(100);
	EXPECT_TRUE(watch_ran(&ours[1], 0, 51));
	EXPECT_TRUE(watch_ran(&ours[0], 0, 51));
	EXPECT_TRUE(watch_ran(&total, 0, 51));
}

TEST_F(steady, the_poll_and_disable_check_every_control)
{
	for (int n = 0; n < 2 * IIO_COUNTERS; n++) {
		fill_stack(self);
		sleep_ms(100);
		lab_poke(BOX, LAB_CONTROL + n / 2, 0);
		sleep_ms(n % 2 ? 1100 : 100);
		for (int i = 0; i < FLOW_KINDS && n % 2 == 0; i++)
			event_disable(&ours[i].event);
		for (int i = 0; i < FLOW_KINDS; i++) {
			EXPECT_TRUE(watch_ran(&ours[i], 0, 51)) TH_LOG("control %d", n / 2);
			event_close(&ours[i].event);
		}
		sleep_ms(RECOVERY_MS);
	}
}

TEST_F(steady, steady_samples_check_a_control_of_a_box_every_90_ms)
{
	__u64 before = 0;

	fill_stack(self);
	cpu_run_on(ours[0].event.fds[0].cpu);
	for (int sample = -2; sample < 80; sample++) {
		/* By then the pace of each counter is known. */
		if (!sample)
			before = lab_tally(LAB_IIO_CONTROL_READS, LAB_ALL);
		sleep_ms(10);
		for (int i = 0; i < FLOW_KINDS; i++)
			event_read(&ours[i].event);
	}
	EXPECT_NEAR(9, lab_tally(LAB_IIO_CONTROL_READS, LAB_ALL) - before, 12);
}

TEST_F(steady, a_frozen_box_is_not_running)
{
	open_one(self, 0);
	sleep_ms(100);
	lab_poke(BOX, LAB_BOX_CONTROL, freeze_bit());
	sleep_ms(1100);
	EXPECT_TRUE(watch_ran(&ours[0], 0, 10));
}

TEST_F(steady, a_box_frozen_just_before_disable_is_not_running)
{
	open_one(self, 0);
	sleep_ms(100);
	lab_poke(BOX, LAB_BOX_CONTROL, freeze_bit());
	sleep_ms(100);
	event_disable(&ours[0].event);
	EXPECT_TRUE(watch_ran(&ours[0], 0, 51));
}

TEST_F(steady, one_overwrite_does_not_void_a_long_run)
{
	int counter = open_one(self, 0);

	sleep_ms(20000);
	lab_poke(BOX, LAB_CONTROL + counter, 0);
	sleep_ms(20000);
	EXPECT_TRUE(watch_ran(&ours[0], 85, 99));
	EXPECT_TRUE(watch_counts_now(&ours[0]));
}

TEST_F(steady, we_keep_off_until_the_other_program_stops_and_say_so_once)
{
	const char *log;
	struct count before;

	klog_mark();
	open_one(self, 0);
	EXPECT_TRUE(watch_counts_now(&ours[0]));
	before = event_read(&ours[0].event);
	for (int turn = 0; turn < 100; turn++) {
		for (int i = 0; i < IIO_COUNTERS; i++)
			lab_poke(BOX, LAB_CONTROL + i, i == turn % 4 ? foreign_control(turn) : 0);
		for (int ms = 0; ms < 75; ms += 25) {
			sleep_ms(25);
			ASSERT_EQ(before.running, event_read(&ours[0].event).running);
		}
		ASSERT_EQ(foreign_control(turn), lab_peek(BOX, LAB_CONTROL + turn % 4));
	}
	lab_poke(BOX, LAB_CONTROL + 3, 0);
	sleep_ms(RECOVERY_MS);
	EXPECT_TRUE(watch_counts_now(&ours[0]));
	EXPECT_TRUE(watch_is_true(&ours[0]));

	lab_poke(BOX, LAB_BOX_CONTROL, freeze_bit());
	sleep_ms(1100);
	log = klog_take();
	ASSERT_NE(NULL, strstr(log, "pcm-iio"));
	EXPECT_STREQ("\n", strchr(log, '\n'));
}

TEST_F(steady, only_idle_controls_are_taken_back)
{
	int counter = open_one(self, 0);

	watch_open(&ours[1], 0, FLOW(1, IN_WRITE));
	lab_poke(BOX, LAB_CONTROL + counter, foreign_control(0));
	sleep_ms(RECOVERY_MS);
	for (int i = 0; i < 2; i++)
		EXPECT_TRUE(watch_runs(&ours[i], 500, 45, 55));
	event_close(&ours[0].event);
	event_close(&ours[1].event);
	EXPECT_EQ(foreign_control(0), lab_peek(BOX, LAB_CONTROL + counter));
}

TEST_F(steady, a_pinned_event_shows_a_spoiled_stretch)
{
	int counter = open_one(self, EVENT_PINNED);

	EXPECT_TRUE(watch_counts_now(&ours[0]));
	lab_poke(BOX, LAB_CONTROL + counter, 0);
	sleep_ms(100);
	EXPECT_TRUE(watch_ran(&ours[0], 45, 55));
	sleep_ms(RECOVERY_MS);
	EXPECT_TRUE(watch_counts_now(&ours[0]));
}

TEST_F(steady, a_group_read_shows_a_spoiled_stretch_under_either_leader)
{
	struct event leaders[2];
	struct count counts[2];

	self->reload = true;
	ASSERT_EQ(0, event_open(&leaders[0], EVENT_ON_DIE(self->socket) | EVENT_GROUP_READ |
				EVENT_DISABLED, "software/config=9/"));
	ASSERT_EQ(0, event_open(&leaders[1], EVENT_ON_DIE(self->socket) | EVENT_GROUP_READ |
				EVENT_DISABLED, "%s",
				flow_spec(flow_of(self->socket, self->other_box, 0, IN_WRITE))));
	for (int i = 0; i < 2; i++) {
		watch_open_sibling(&ours[i], &leaders[i], FLOW(i, IN_WRITE));
		event_enable(&leaders[i]);
	}
	for (int round = 0; round < 4; round++) {
		if (round == 1)
			reset_box(self);
		sleep_ms(round < 3 ? 100 : RECOVERY_MS);
		for (int i = 0; i < 2; i++) {
			ASSERT_EQ(2, event_read_group(&leaders[i], ALL_DIES, counts, 2));
			EXPECT_TRUE(count_ran(counts[1], flow_rate(ours[i].flow), round ? 1 : 100,
					      round ? 70 : 100))
				TH_LOG("leader %d, round %d", i, round);
		}
	}
}

TEST_F(steady, traffic_beyond_the_counters_range_is_not_taken_for_a_reset)
{
	const __u64 rate = COUNTER_RANGE / 16;

	preset_counters(self, COUNTER_RANGE - 1000);
	lab_steady(FLOW(0, IN_WRITE), rate);
	klog_mark();
	open_one(self, 0);
	sleep_ms(20000);
	EXPECT_TRUE(count_ran(event_read(&ours[0].event), rate, 100, 100));
	EXPECT_STREQ("", klog_take());
}

TEST_HARNESS_MAIN
