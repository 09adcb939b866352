// SPDX-License-Identifier: GPL-2.0
/* Groups that have software events too, and groups that change while they count */
#include "lib/intruder.h"

#define DUMMY		"software/config=9/"
#define CPU_CLOCK	"software/config=0/"
/* A closed leader's siblings may need a poll before they take turns of their own. */
#define POLL_MS		1100

static struct watch watches[8];

/* The first two watches become its siblings, and need both inbound counters. */
static int open_inbound_group(SCENE *self, struct event *leader, const char *spec,
			      unsigned int flags)
{
	int error = event_open(leader, flags | EVENT_ON_DIE(self->socket) | EVENT_DISABLED,
			       "%s", spec);

	if (error)
		return error;
	for (int i = 0; i < 2; i++)
		watch_open_sibling(&watches[i], leader, FLOW(i, IN_WRITE));
	event_enable(leader);
	return 0;
}

/* Judges the siblings of open_inbound_group() by one read of the whole group. */
static bool group_ran(const struct event *leader, double low, double high)
{
	struct count counts[3];

	return event_read_group(leader, ALL_DIES, counts, 3) == 3 &&
	       count_ran(counts[1], flow_rate(watches[0].flow), low, high) &&
	       count_ran(counts[2], flow_rate(watches[1].flow), low, high);
}

TEST_F(steady, a_software_leader_carries_true_times_in_a_crowd)
{
	struct count counts[3];
	struct event leader;

	for (int part = 0; part < FLOW_PARTS; part++)
		watch_open(&watches[part], 0, FLOW(part, IN_WRITE));
	ASSERT_EQ(0, event_open(&leader, EVENT_ON_DIE(self->socket) | EVENT_DISABLED |
				EVENT_GROUP_READ, DUMMY));
	watch_open_sibling(&watches[4], &leader, FLOW(0, IN_READ));
	watch_open_sibling(&watches[5], &leader, FLOW(0, OUT_WRITE));
	event_enable(&leader);
	/* Turns have random lengths, which over half a second moves a share by up to ten points. */
	sleep_for_turns(2500);
	ASSERT_EQ(3, event_read_group(&leader, ALL_DIES, counts, 3));
	EXPECT_TRUE(count_ran(counts[1], flow_rate(watches[4].flow), 20, 100));
	EXPECT_TRUE(count_ran(counts[2], flow_rate(watches[5].flow), 20, 100));
	for (int part = 0; part < FLOW_PARTS; part++)
		EXPECT_TRUE(watch_ran(&watches[part], 20, 50));
}

TEST_F(steady, software_leaders_that_do_not_fit_together_take_turns)
{
	struct event leaders[2];
	struct count counts[3];

	for (int i = 0; i < 2; i++) {
		ASSERT_EQ(0, event_open(&leaders[i], EVENT_ON_DIE(self->socket) | EVENT_GROUP_READ,
					DUMMY));
		watch_open_sibling(&watches[2 * i], &leaders[i], FLOW(i, IN_WRITE));
		watch_open_sibling(&watches[2 * i + 1], &leaders[i], FLOW(i, IN_READ));
	}
	for (int i = 0; i < 2; i++) {
		struct count before[3];

		event_read_group(&leaders[i], ALL_DIES, before, 3);
		sleep_for_turns(500);
		ASSERT_EQ(3, event_read_group(&leaders[i], ALL_DIES, counts, 3));
		EXPECT_TRUE(count_ran(count_since(before[1], counts[1]),
				      flow_rate(watches[2 * i].flow), 40, 60));
	}
}

TEST_F(steady, a_software_sibling_is_welcome)
{
	struct event dummy;

	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	ASSERT_EQ(0, event_open_sibling(&dummy, &watches[0].event, DUMMY));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(0, IN_READ));
	EXPECT_TRUE(watch_counts_now(&watches[0]));
	EXPECT_TRUE(watch_counts_now(&watches[1]));
}

TEST_F(steady, a_software_leader_loses_a_spoiled_stretch_once)
{
	struct event leader;

	ASSERT_EQ(0, open_inbound_group(self, &leader, CPU_CLOCK, EVENT_ALL_GROUP_READ));
	sleep_ms(300);
	EXPECT_TRUE(group_ran(&leader, 100, 100));
	reset_box(self);
	sleep_ms(700);
	event_disable(&leader);
	EXPECT_TRUE(group_ran(&leader, 28, 32));

	event_enable(&leader);
	sleep_ms(RECOVERY_MS);
	EXPECT_TRUE(group_ran(&leader, 25, 90));
}

TEST_F(steady, single_and_group_reads_agree_on_a_spoiled_stretch)
{
	struct event leader;

	ASSERT_EQ(0, open_inbound_group(self, &leader, CPU_CLOCK, EVENT_GROUP_READ));
	srandom(1);
	for (int round = 0; round < 100; round++) {
		if (round == 10)
			reset_box(self);
		sleep_ms(50);
		if (random() % 8 == 0) {
			event_disable(&leader);
			event_enable(&leader);
		}
		if (random() % 2)
			ASSERT_TRUE(watch_is_true(&watches[round % 2])) TH_LOG("round %d", round);
		if (random() % 2)
			ASSERT_TRUE(group_ran(&leader, 1, 100)) TH_LOG("round %d", round);
	}
	EXPECT_TRUE(group_ran(&leader, 10, 99));
}

TEST_F(steady, an_event_gets_half_beside_an_earlier_mixed_group)
{
	struct event leader;

	ASSERT_EQ(0, open_inbound_group(self, &leader, CPU_CLOCK, EVENT_GROUP_READ));
	watch_open(&watches[2], 0, FLOW(2, IN_WRITE));
	sleep_for_turns(1000);
	EXPECT_TRUE(watch_ran(&watches[2], 40, 60));
	EXPECT_TRUE(group_ran(&leader, 40, 60));
}

TEST_F(steady, an_event_gets_half_beside_a_later_mixed_group)
{
	struct event clock;

	watch_open(&watches[2], 0, FLOW(2, IN_WRITE));
	watch_open(&watches[0], EVENT_DISABLED, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(1, IN_WRITE));
	ASSERT_EQ(0, event_open_sibling(&clock, &watches[0].event, CPU_CLOCK));
	event_enable(&watches[0].event);
	sleep_for_turns(1000);
	for (int i = 0; i < 3; i++)
		EXPECT_TRUE(watch_ran(&watches[i], 40, 60));
}

/* Beside one more event the group runs half of the time, and three single events two thirds. */
static void expect_orphans_to_part(struct __test_metadata *_metadata, SCENE *self,
				   const char *spec)
{
	struct event leader;

	ASSERT_EQ(0, open_inbound_group(self, &leader, spec, EVENT_ALL_GROUP_READ));
	watch_open(&watches[2], 0, FLOW(2, IN_WRITE));
	sleep_ms(100);
	event_close(&leader);
	sleep_ms(POLL_MS);
	for (int i = 0; i < 3; i++) {
		EXPECT_TRUE(watch_runs(&watches[i], 500, 60, 73));
		EXPECT_TRUE(watch_is_true(&watches[i]));
	}
}

TEST_F(steady, the_orphans_of_a_leader_of_ours_take_turns_of_their_own)
{
	expect_orphans_to_part(_metadata, self, flow_spec(FLOW(0, OUT_WRITE)));
}

TEST_F(steady, the_orphans_of_a_software_leader_take_turns_of_their_own)
{
	expect_orphans_to_part(_metadata, self, CPU_CLOCK);
}

/* The perf core does not tell a sibling's PMU that a software leader has gone. */
TEST_F(steady, each_orphan_shows_a_spoiled_stretch)
{
	struct event leader;

	ASSERT_EQ(0, open_inbound_group(self, &leader, CPU_CLOCK, EVENT_ALL_GROUP_READ));
	sleep_ms(100);
	EXPECT_TRUE(group_ran(&leader, 100, 100));
	event_close(&leader);
	reset_box(self);
	for (int round = 0; round < 2; round++) {
		sleep_ms(100);
		for (int i = 0; i < 2; i++)
			EXPECT_TRUE(watch_ran(&watches[i], 20, 52));
	}
}

/* The group keeps its size, and cpu-clock counts the nanoseconds for which it runs. */
TEST_F(steady, a_software_sibling_in_place_of_one_of_ours_runs_with_its_group)
{
	struct count before[2], after[2], count;
	struct event clock;

	watch_open(&watches[0], EVENT_GROUP_READ, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(0, OUT_WRITE));
	for (int part = 1; part < FLOW_PARTS; part++)
		watch_open(&watches[1 + part], 0, FLOW(part, IN_WRITE));
	sleep_ms(100);
	event_close(&watches[1].event);
	ASSERT_EQ(0, event_open_sibling(&clock, &watches[0].event, CPU_CLOCK));

	ASSERT_EQ(2, event_read_group(&watches[0].event, ALL_DIES, before, 2));
	sleep_for_turns(1000);
	ASSERT_EQ(2, event_read_group(&watches[0].event, ALL_DIES, after, 2));
	count = count_since(before[0], after[0]);
	/* It also wins the turns in which the core adds it before those that waited longer. */
	EXPECT_TRUE(count_ran(count, flow_rate(watches[0].flow), 30, 80));
	for (int part = 1; part < FLOW_PARTS; part++)
		EXPECT_TRUE(watch_ran(&watches[1 + part], 20, 70));
	EXPECT_NEAR(count.running, after[1].value - before[1].value, 3);
}

TEST_HARNESS_MAIN
