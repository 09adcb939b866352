// SPDX-License-Identifier: GPL-2.0
/* More events than counters: who runs, for how long, and what perf is told */
#include "lib/steady.h"

#define CROWD		(FLOW_PARTS * FLOW_KINDS)

static struct watch crowd[CROWD];

/* Opens inbound writes of @n parts, which compete for two counters. */
static void open_inbound(SCENE *self, int n, unsigned int flags)
{
	for (int part = 0; part < n; part++)
		watch_open(&crowd[part], flags, FLOW(part, IN_WRITE));
}

static void expect_quarter_shares(struct __test_metadata *_metadata)
{
	double least = 1, worst = 0;
	struct count before[CROWD];
	__u64 moved[CROWD];

	for (int i = 0; i < CROWD; i++) {
		before[i] = event_read(&crowd[i].event);
		moved[i] = lab_total(crowd[i].flow);
	}
	sleep_for_turns(1000);
	for (int i = 0; i < CROWD; i++) {
		struct count count = count_since(before[i], event_read(&crowd[i].event));
		double truth = lab_total(crowd[i].flow) - moved[i];
		double error = __builtin_fabs(count_estimate(count) / truth - 1);

		EXPECT_TRUE(count_ran(count, flow_rate(crowd[i].flow), 23, 27));
		EXPECT_NEAR(truth, count_estimate(count), 3);
		least = count_share(count) < least ? count_share(count) : least;
		worst = error > worst ? error : worst;
	}
	TH_LOG("least share %.1f%%, largest error %.2f%%", 100 * least, 100 * worst);
}

TEST_F(steady, sixteen_events_listed_by_kind_get_a_quarter_each)
{
	for (int i = 0; i < CROWD; i++)
		watch_open(&crowd[i], 0, FLOW(i % FLOW_PARTS, i / FLOW_PARTS));
	expect_quarter_shares(_metadata);
}

TEST_F(steady, sixteen_events_listed_by_port_get_a_quarter_each)
{
	for (int i = 0; i < CROWD; i++)
		watch_open(&crowd[i], 0, FLOW(i / FLOW_KINDS, i % FLOW_KINDS));
	expect_quarter_shares(_metadata);
}

TEST_F(steady, eight_monitors_of_two_events_always_run)
{
	for (int i = 0; i < CROWD; i++) {
		watch_open(&crowd[i], 0, flow_of(self->socket, LAB_ALL, LAB_ALL, i % 2));
		sleep_ms(10);
	}
	sleep_ms(200);
	for (int i = 0; i < CROWD; i++) {
		EXPECT_TRUE(watch_ran(&crowd[i], 100, 100));
		event_close(&crowd[i].event);
		sleep_ms(10);
	}
}

TEST_F(steady, three_inbound_events_are_refused_as_a_group)
{
	struct event third;

	watch_open(&crowd[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&crowd[1], &crowd[0].event, FLOW(1, IN_WRITE));
	EXPECT_EQ(-EINVAL, event_open_sibling(&third, &crowd[0].event, "%s",
					      flow_spec(FLOW(2, IN_WRITE))));
	/* These need no third inbound counter of that stack. */
	watch_open_sibling(&crowd[2], &crowd[0].event, FLOW(1, IN_WRITE));
	watch_open_sibling(&crowd[3], &crowd[0].event, FLOW(2, OUT_WRITE));
	watch_open_sibling(&crowd[4], &crowd[0].event,
			   flow_of(self->socket, self->other_box, 2, IN_WRITE));
	sleep_ms(100);
	for (int i = 0; i < 5; i++)
		EXPECT_TRUE(watch_ran(&crowd[i], 100, 100));
}

TEST_F(steady, three_inbound_events_take_turns_singly)
{
	open_inbound(self, 3, 0);
	sleep_for_turns(1000);
	for (int i = 0; i < 3; i++)
		EXPECT_TRUE(watch_ran(&crowd[i], 63, 70));
}

TEST_F(steady, a_crowd_leaves_other_stacks_and_counters_alone)
{
	struct watch outbound, elsewhere[FLOW_KINDS];
	struct lab_write write;
	struct lab_stack stack;
	int writes = 0;

	open_inbound(self, FLOW_PARTS, 0);
	watch_open(&outbound, 0, FLOW(0, OUT_WRITE));
	for (int kind = 0; kind < FLOW_KINDS; kind++)
		watch_open(&elsewhere[kind], 0, flow_of(self->socket, self->other_box, 0, kind));
	lab_record();
	sleep_ms(500);

	for (int i = 0; lab_get_stack(i, &stack); i++)
		if (stack.socket == self->socket && stack.box == self->box)
			break;
	for (; lab_get_write(writes, &write); writes++) {
		EXPECT_TRUE(write.msr == stack.box_msr || write.msr - stack.control_msr < 2 ||
			    write.msr - stack.counter_msr < 2 || lab_write_thaws(&write))
			TH_LOG("wrote MSR %#x", write.msr);
	}
	EXPECT_GT(writes, 0);
	EXPECT_TRUE(watch_ran(&outbound, 100, 100));
	for (int kind = 0; kind < FLOW_KINDS; kind++)
		EXPECT_TRUE(watch_ran(&elsewhere[kind], 100, 100));
}

TEST_F(steady, every_counter_of_every_stack_is_usable_at_once)
{
	static struct watch all[64 * FLOW_KINDS];
	struct lab_stack stack;
	int n = 0;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		for (int kind = 0; kind < FLOW_KINDS; kind++)
			watch_open(&all[n++], 0, flow_of(stack.socket, stack.box, 1, kind));
	sleep_ms(200);
	while (n--)
		EXPECT_TRUE(watch_ran(&all[n], 100, 100));
}

TEST_F(steady, an_event_free_to_use_any_counter_makes_way)
{
	struct lab_event clock = lab_iio(self->socket, self->box, LAB_NONE, 0x01, 0);
	struct watch flexible;

	lab_steady(clock, flow_rate(clock));
	watch_open(&flexible, 0, clock);
	open_inbound(self, 2, 0);
	sleep_ms(500);
	EXPECT_TRUE(watch_ran(&flexible, 99, 100));
	EXPECT_TRUE(watch_ran(&crowd[0], 99, 100));
	EXPECT_TRUE(watch_ran(&crowd[1], 99, 100));
}

TEST_F(steady, a_socket_total_is_not_starved_by_crowded_stacks)
{
	struct watch total;

	for (int i = 0; i < 6; i++)
		watch_open(&crowd[i], 0, flow_of(self->socket, i < 3 ? self->box : self->other_box,
						 i % 3, IN_WRITE));
	watch_open(&total, 0, flow_of(self->socket, LAB_ALL, LAB_ALL, IN_READ));
	sleep_for_turns(1000);
	EXPECT_TRUE(watch_ran(&total, 30, 55));
	for (int i = 0; i < 6; i++)
		EXPECT_TRUE(watch_ran(&crowd[i], 30, 70));
}

TEST_F(steady, a_group_runs_as_one_among_single_events)
{
	struct watch leader, sibling;
	struct count counts[2];

	open_inbound(self, 3, 0);
	watch_open(&leader, EVENT_DISABLED | EVENT_GROUP_READ, FLOW(0, IN_READ));
	watch_open_sibling(&sibling, &leader.event, FLOW(1, IN_READ));
	event_enable(&leader.event);
	sleep_for_turns(1000);
	ASSERT_EQ(2, event_read_group(&leader.event, ALL_DIES, counts, 2));
	EXPECT_TRUE(count_ran(counts[0], flow_rate(leader.flow), 24, 51));
	EXPECT_TRUE(count_ran(counts[1], flow_rate(sibling.flow), 24, 51));
	for (int i = 0; i < 3; i++)
		EXPECT_TRUE(watch_ran(&crowd[i], 24, 51));
}

/* Each open makes the perf core delete and add all events, in the same order. */
TEST_F(steady, waiting_is_fair_while_other_events_come_and_go)
{
	open_inbound(self, FLOW_PARTS, 0);
	for (int i = 0; i < 300; i++) {
		struct watch passing;

		watch_open(&passing, 0, flow_of(self->socket, self->other_box, 0, IN_WRITE));
		sleep_ms(1);
		event_close(&passing.event);
	}
	for (int i = 0; i < FLOW_PARTS; i++)
		EXPECT_TRUE(watch_ran(&crowd[i], 42, 58));
}

TEST_F(steady, a_latecomer_does_not_take_over)
{
	struct count before[3];

	open_inbound(self, 2, 0);
	sleep_ms(2000);
	watch_open(&crowd[2], 0, FLOW(2, IN_WRITE));
	for (int i = 0; i < 3; i++)
		before[i] = event_read(&crowd[i].event);
	sleep_for_turns(1000);
	for (int i = 0; i < 3; i++)
		EXPECT_TRUE(count_ran(count_since(before[i], event_read(&crowd[i].event)),
				      flow_rate(crowd[i].flow), 60, 73));
}

TEST_F(steady, an_event_that_never_ran_says_so_and_runs_when_it_can)
{
	struct watch waiting;

	open_inbound(self, 2, EVENT_PINNED);
	watch_open(&waiting, 0, FLOW(2, IN_WRITE));
	sleep_ms(200);
	EXPECT_TRUE(watch_ran(&waiting, 0, 0));
	EXPECT_GE(event_read(&waiting.event).enabled, 199 * MSEC);

	event_close(&crowd[0].event);
	sleep_ms(20);
	EXPECT_TRUE(watch_counts_now(&waiting));
}

TEST_F(steady, running_time_never_goes_backwards)
{
	const struct event *event = &crowd[0].event;
	struct count last = {};

	open_inbound(self, FLOW_PARTS, 0);
	srandom(1);
	for (int i = 0; i < 1000; i++) {
		struct count now;

		switch (random() % 8) {
		case 0:
			event_disable(event);
			break;
		case 1:
		case 2:
			event_enable(event);
			break;
		case 3:
			event_reset(event);
			last.value = 0;
			break;
		case 4:
			usleep(random() % 5000);
			break;
		}
		now = event_read(event);
		ASSERT_GE(now.value, last.value);
		ASSERT_GE(now.running, last.running);
		ASSERT_GE(now.enabled, last.enabled);
		ASSERT_LE(now.running - last.running, now.enabled - last.enabled);
		last = now;
	}
	EXPECT_GT(last.running, 0);
	EXPECT_LT(last.running, last.enabled);
}

TEST_F(steady, a_device_event_is_all_zeros_on_another_die)
{
	struct lab_event flow = start_drive_flow(self, IN_READ);
	struct count count;
	struct event port;

	open_inbound(self, 3, 0);
	ASSERT_EQ(0, event_open(&port, 0, "iio_custom/ib_read,bdf=%#lx/", self->drive.bdf));
	sleep_for_turns(1000);
	count = event_read_die(&port, 0);
	EXPECT_EQ(0, count.value | count.enabled | count.running);
	EXPECT_TRUE(count_ran(event_read(&port), flow_rate(flow), 45, 55));

	event_disable(&port);
	count = event_read_die(&port, 0);
	EXPECT_EQ(0, count.value | count.enabled | count.running);
}

TEST_F(steady, a_leader_of_another_die_does_not_void_its_siblings)
{
	struct count counts[2];
	struct watch sibling;
	struct event leader;

	ASSERT_EQ(0, event_open(&leader, EVENT_ON_DIE(0) | EVENT_DISABLED | EVENT_GROUP_READ,
				"iio_custom/ib_read,bdf=%#lx/", self->drive.bdf));
	watch_open_sibling(&sibling, &leader, flow_of(0, LAB_ALL, LAB_ALL, IN_WRITE));
	event_enable(&leader);
	sleep_ms(100);
	ASSERT_EQ(2, event_read_group(&leader, 0, counts, 2));
	EXPECT_EQ(0, counts[0].value);
	EXPECT_TRUE(count_ran(counts[1], flow_rate(sibling.flow), 100, 100));
}

TEST_F(steady, a_socket_total_gets_the_same_share_on_every_die)
{
	struct event total, reads, writes;

	ASSERT_EQ(0, event_open(&total, 0, "iio_custom/ib_write/"));
	ASSERT_EQ(0, event_open(&reads, 0, "iio_custom/ib_read,bdf=%#lx/", self->drive.bdf));
	ASSERT_EQ(0, event_open(&writes, 0, "iio_custom/ib_write,bdf=%#lx/", self->drive.bdf));
	sleep_for_turns(1000);
	for (int die = 0; die < total.nr_fds; die++)
		EXPECT_TRUE(count_ran(event_read_die(&total, die),
				      flow_rate(flow_of(die, LAB_ALL, LAB_ALL, IN_WRITE)), 65, 68));
}

/* Reprogramming every box takes a good part of a short turn, and nothing counts meanwhile. */
TEST_F(steady, the_time_to_change_turns_is_not_running_time)
{
	char usual[16];

	ASSERT_TRUE(file_read(usual, sizeof(usual), MUX_INTERVAL));
	ASSERT_EQ(0, file_write("1", MUX_INTERVAL));
	for (int i = 0; i < CROWD; i++)
		watch_open(&crowd[i], 0,
			   flow_of(self->socket, LAB_ALL, i % FLOW_PARTS, i / FLOW_PARTS));
	sleep_for_turns(1000);
	for (int i = 0; i < CROWD; i++) {
		struct count count = event_read(&crowd[i].event);

		EXPECT_NEAR(flow_rate(crowd[i].flow) * (count.running / 1e9), count.value, 0.5);
	}
	EXPECT_EQ(0, file_write(usual, MUX_INTERVAL));
}

/* The core fetches the times after its call to the die's CPU has returned, with no lock. */
TEST_F(steady, a_waiting_event_never_shows_running_time_while_others_come_and_go)
{
	struct watch waiting, passing;
	__u64 running = 0;
	pid_t child;

	open_inbound(self, 2, EVENT_PINNED);
	watch_open(&waiting, 0, FLOW(2, IN_WRITE));
	watch_open(&passing, 0, FLOW(0, OUT_WRITE));
	child = fork();
	cpu_run_on(child ? 0 : waiting.event.fds[0].cpu);
	while (!child) {
		event_disable(&passing.event);
		event_enable(&passing.event);
	}
	for (int i = 0; i < 1000; i++)
		running |= event_read(&waiting.event).running;
	kill(child, SIGKILL);
	waitpid(child, NULL, 0);
	EXPECT_EQ(0, running);
}

/* A check of the control, the old event's last count, the write, and the new event's first */
TEST_F(steady, a_counter_changes_its_event_in_four_accesses)
{
	struct watch ports[FLOW_PARTS];
	__u64 accesses, changes;

	for (int part = 0; part < FLOW_PARTS; part++)
		watch_open(&ports[part], 0, FLOW(part, IN_WRITE));
	sleep_for_turns(100);
	accesses = lab_tally(LAB_IIO_READS, LAB_ALL) + lab_tally(LAB_IIO_WRITES, LAB_ALL);
	changes = lab_tally(LAB_IIO_CONTROL_WRITES, LAB_ALL);
	sleep_for_turns(500);
	accesses -= lab_tally(LAB_IIO_READS, LAB_ALL) + lab_tally(LAB_IIO_WRITES, LAB_ALL);
	changes -= lab_tally(LAB_IIO_CONTROL_WRITES, LAB_ALL);
	EXPECT_GT(-changes, 100);
	EXPECT_NEAR(4.0 * -changes, -accesses, 3);
}

TEST_HARNESS_MAIN
