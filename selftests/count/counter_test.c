// SPDX-License-Identifier: GPL-2.0
/* Selectors, sharing, groups and wrap, against amounts that the lab injects. */
#include "lib/test.h"

#define ALL		(~0U)
#define COUNTER_RANGE	(IIO_CUSTOM_BITS(47, 0) + 1)
/* Two minutes of a saturated link */
#define LONG_STEP	(COUNTER_RANGE / 128 + 1)
#define PEER		"iio_custom/ib_peer_write"

FIXTURE(counter) {
	struct lab_event peer;	/* on part 1 of the first box */
	struct lab_event box;
	unsigned int stack_mask;
};

FIXTURE_SETUP(counter)
{
	struct lab_stack stack;

	ASSERT_TRUE(lab_get_stack(0, &stack));
	self->peer = lab_iio(stack.socket, stack.box, 1, DATA_IN, PEER_WRITE);
	self->box = lab_box(stack.socket, LAB_IIO, stack.box);
	self->stack_mask = 1U << stack.box;
}

FIXTURE_TEARDOWN(counter)
{
}

static unsigned int counters_in_use(struct lab_event event)
{
	return lab_counters_of(event.socket, event.box, event.event);
}

static void preset_counters(struct lab_event box, __u64 value)
{
	for (int i = 0; i < IIO_COUNTERS; i++)
		lab_poke(box, LAB_COUNTER + i, value);
}

TEST_F(counter, a_socket_sums_all_its_stacks_and_parts)
{
	struct lab_stack stack;
	struct event event;

	ASSERT_EQ(0, event_open(&event, 0, PEER "/"));
	lab_sign(DATA_IN, PEER_WRITE);
	for (int i = 0; lab_get_stack(i, &stack); i++)
		EXPECT_EQ(lab_signature(stack.socket, ALL, ALL),
			  event_read_die(&event, stack.socket).value);
}

TEST_F(counter, stack_mask_bit_n_is_box_n)
{
	struct lab_stack stack;
	struct event event;

	for (int i = 0; lab_get_stack(i, &stack); i++) {
		unsigned int masks[] = { 1U << stack.box, 1U << stack.box | self->stack_mask };

		for (int m = 0; m < ARRAY_SIZE(masks); m++) {
			ASSERT_EQ(0, event_open(&event, 0, PEER ",stack_mask=%#x/", masks[m]));
			lab_sign(DATA_IN, PEER_WRITE);
			EXPECT_EQ(lab_signature(stack.socket, masks[m], ALL),
				  event_read_die(&event, stack.socket).value);
			EXPECT_EQ(lab_signature(LAB_ALL, masks[m], ALL), event_read(&event).value);
			event_close(&event);
		}
	}
}

TEST_F(counter, ch_mask_bit_n_is_part_n)
{
	struct event event;

	for (int part = 0; part < cpu_parts(); part++) {
		unsigned int masks[] = { 1U << part, (2U << part) - 1 };

		for (int m = 0; m < ARRAY_SIZE(masks); m++) {
			ASSERT_EQ(0, event_open(&event, 0, PEER ",ch_mask=%#x/", masks[m]));
			lab_sign(DATA_IN, PEER_WRITE);
			EXPECT_EQ(lab_signature(LAB_ALL, ALL, masks[m]), event_read(&event).value);
			event_close(&event);
		}
	}
}

TEST_F(counter, every_field_reaches_the_control_register)
{
	__u64 wanted = 0x83 | 0xa5 << 8 | 1 << 18 | 1 << 23 | 0x801ULL << 24 | 0x9ULL << 36;
	struct event event;

	wanted |= 0x5ULL << (cpu_generation() == SKX ? 44 : 48);
	if (cpu_generation() & (SKX | ICX))
		wanted |= 1 << 22;

	ASSERT_EQ(0, event_open(&event, 0, "iio_custom/%s,%s/", "event=0x83,umask=0xa5",
				"edge,inv,thresh=0x801,ch_mask=0x9,fc_mask=0x5"));
	ASSERT_NE(0, counters_in_use(self->peer));
	EXPECT_EQ(wanted,
		  lab_peek(self->box, LAB_CONTROL + __builtin_ctz(counters_in_use(self->peer))));
}

TEST_F(counter, counts_only_while_enabled)
{
	struct event event;

	ASSERT_EQ(0, event_open(&event, EVENT_DISABLED, PEER "/"));
	lab_inject(self->peer, 1);
	EXPECT_EQ(0, counters_in_use(self->peer));
	event_enable(&event);
	lab_inject(self->peer, 20);
	event_disable(&event);
	lab_inject(self->peer, 300);
	EXPECT_EQ(20, event_read(&event).value);

	event_enable(&event);
	lab_inject(self->peer, 4000);
	EXPECT_EQ(4020, event_read(&event).value);
	lab_inject(self->peer, 50000);
	event_reset(&event);
	lab_inject(self->peer, 600000);
	EXPECT_EQ(600000, event_read(&event).value);
	EXPECT_NEAR(1, count_share(event_read(&event)), 0);
}

TEST_F(counter, any_cpu_of_a_socket_counts_that_socket)
{
	struct perf_event_attr attr;

	event_encode(&attr, "iio_custom", "ib_peer_write");
	for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_ONLN); cpu++) {
		int socket = file_number("/sys/devices/system/cpu/cpu%d/topology/%s", cpu,
					 "physical_package_id");
		struct event event = { .nr_fds = 1 };

		event.fds[0].fd = event_open_attr(&attr, -1, cpu, -1);
		ASSERT_GE(event.fds[0].fd, 0);
		lab_sign(DATA_IN, PEER_WRITE);
		EXPECT_EQ(lab_signature(socket, ALL, ALL), event_read(&event).value);
		event_close(&event);
	}
}

TEST_F(counter, equal_requests_share_one_counter)
{
	struct event events[8];

	for (int i = 0; i < ARRAY_SIZE(events); i++) {
		ASSERT_EQ(0, event_open(&events[i], 0, PEER "/"));
		lab_inject(self->peer, 1000);
	}
	EXPECT_EQ(1, __builtin_popcount(counters_in_use(self->peer)));

	/* Each counts from its own start, and outlives those that came before it. */
	for (int i = 0; i < ARRAY_SIZE(events); i++) {
		EXPECT_EQ((ARRAY_SIZE(events) - i) * 1000 + i, event_read(&events[i]).value);
		EXPECT_NEAR(1, count_share(event_read(&events[i])), 0);
		event_close(&events[i]);
		lab_inject(self->peer, 1);
	}
	EXPECT_EQ(0, counters_in_use(self->peer));
}

TEST_F(counter, other_spellings_of_a_request_share_too)
{
	struct event alias, raw, stack;

	ASSERT_EQ(0, event_open(&alias, 0, PEER "/"));
	ASSERT_EQ(0, event_open(&raw, 0, "iio_custom/event=0x83,umask=2,ch_mask=%#x,fc_mask=7/",
				(1 << cpu_parts()) - 1));
	ASSERT_EQ(0, event_open(&stack, 0, PEER ",stack_mask=%#x/", self->stack_mask));
	lab_sign(DATA_IN, PEER_WRITE);

	EXPECT_EQ(1, __builtin_popcount(counters_in_use(self->peer)));
	EXPECT_EQ(lab_signature(LAB_ALL, ALL, ALL), event_read(&alias).value);
	EXPECT_EQ(lab_signature(LAB_ALL, ALL, ALL), event_read(&raw).value);
	EXPECT_EQ(lab_signature(LAB_ALL, self->stack_mask, ALL), event_read(&stack).value);
}

TEST_F(counter, a_sharer_is_reset_and_disabled_alone)
{
	struct event steady, fickle;

	ASSERT_EQ(0, event_open(&fickle, 0, PEER "/"));
	ASSERT_EQ(0, event_open(&steady, 0, PEER "/"));
	lab_inject(self->peer, 1);
	event_reset(&fickle);
	lab_inject(self->peer, 20);
	event_disable(&fickle);
	lab_inject(self->peer, 300);
	EXPECT_EQ(20, event_read(&fickle).value);
	EXPECT_EQ(321, event_read(&steady).value);
}

/* The events that may use any counter come first, and must leave the right two free. */
TEST_F(counter, a_group_fills_a_box)
{
	struct lab_event event = self->peer;
	struct event leader, siblings[3];
	struct count counts[4];

	ASSERT_EQ(0, event_open(&leader, EVENT_DISABLED | EVENT_GROUP_READ,
				"iio_custom/stack_clock,stack_mask=%#x/", self->stack_mask));
	ASSERT_EQ(0, event_open_sibling(&siblings[0], &leader, "iio_custom/ob_write/"));
	ASSERT_EQ(0, event_open_sibling(&siblings[1], &leader, "iio_custom/ib_read/"));
	ASSERT_EQ(0, event_open_sibling(&siblings[2], &leader, PEER "/"));
	lab_inject(self->peer, 99);
	event_enable(&leader);

	lab_inject(lab_iio(event.socket, event.box, LAB_NONE, 0x01, 0), 1);
	lab_inject(lab_iio(event.socket, event.box, 0, DATA_OUT, MEM_WRITE), 2);
	lab_inject(lab_iio(event.socket, event.box, 0, DATA_IN, MEM_READ), 3);
	lab_inject(self->peer, 4);
	ASSERT_EQ(4, event_read_group(&leader, ALL_DIES, counts, 4));
	for (int i = 0; i < 4; i++)
		EXPECT_EQ(i + 1, counts[i].value);
	EXPECT_NEAR(1, count_share(counts[0]), 0);
}

TEST_F(counter, a_software_event_can_lead_or_follow)
{
	struct event software_leader, follower, leader, software_follower;
	struct count counts[2];

	ASSERT_EQ(0, event_open(&software_leader, EVENT_DISABLED | EVENT_GROUP_READ,
				"software/config=9/"));
	ASSERT_EQ(0, event_open_sibling(&follower, &software_leader, PEER "/"));
	ASSERT_EQ(0, event_open(&leader, EVENT_DISABLED | EVENT_GROUP_READ, PEER "/"));
	ASSERT_EQ(0, event_open_sibling(&software_follower, &leader, "software/config=0/"));
	event_enable(&software_leader);
	event_enable(&leader);
	lab_inject(self->peer, 77);

	ASSERT_EQ(2, event_read_group(&software_leader, ALL_DIES, counts, 2));
	EXPECT_EQ(77, counts[1].value);
	ASSERT_EQ(2, event_read_group(&leader, ALL_DIES, counts, 2));
	EXPECT_EQ(77, counts[0].value);
	EXPECT_GT(counts[1].value, 0);
}

TEST_F(counter, a_counter_found_near_its_top_loses_nothing)
{
	struct event event;

	preset_counters(self->box, COUNTER_RANGE - 1000);
	ASSERT_EQ(0, event_open(&event, 0, PEER "/"));
	lab_inject(self->peer, 999);
	EXPECT_EQ(999, event_read(&event).value);
	lab_inject(self->peer, 4001);
	EXPECT_EQ(5000, event_read(&event).value);
	EXPECT_NEAR(1, count_share(event_read(&event)), 0);
}

TEST_F(counter, a_total_outgrows_the_counter)
{
	struct event event;

	ASSERT_EQ(0, event_open(&event, 0, PEER "/"));
	for (__u64 total = LONG_STEP; total < 3 * COUNTER_RANGE; total += LONG_STEP) {
		lab_inject(self->peer, LONG_STEP);
		ASSERT_EQ(total, event_read(&event).value);
	}
}

TEST_F(counter, an_event_that_nobody_reads_is_polled)
{
	struct event event;

	preset_counters(self->box, COUNTER_RANGE - LONG_STEP - 1000);
	ASSERT_EQ(0, event_open(&event, EVENT_ON_DIE(self->peer.socket), PEER ",stack_mask=%#x/",
				self->stack_mask));
	lab_inject(self->peer, LONG_STEP);
	for (int i = 0; i < 2; i++) {
		__u64 reads = lab_tally(LAB_IIO_COUNTER_READS, LAB_ALL);

		for (int ticks = 0; lab_tally(LAB_IIO_COUNTER_READS, LAB_ALL) == reads; ticks++) {
			ASSERT_LT(ticks, 150) TH_LOG("no poll within 15 s");
			usleep(100000);
		}
		lab_inject(self->peer, LONG_STEP);
	}
	EXPECT_EQ(3 * LONG_STEP, event_read(&event).value);
}

TEST_F(counter, closing_frees_every_box)
{
	__u64 absent = lab_tally(LAB_ABSENT_ACCESSES, LAB_ALL);
	__u64 reserved = lab_tally(LAB_IIO_RESERVED_WRITES, LAB_ALL);
	struct lab_stack stack;
	struct event event;

	ASSERT_EQ(0, event_open(&event, 0, PEER "/"));
	for (int i = 0; lab_get_stack(i, &stack); i++)
		EXPECT_NE(0, lab_counters_of(stack.socket, stack.box, DATA_IN));
	event_close(&event);
	for (int i = 0; lab_get_stack(i, &stack); i++)
		EXPECT_EQ(0, lab_counters_of(stack.socket, stack.box, DATA_IN));

	EXPECT_EQ(absent, lab_tally(LAB_ABSENT_ACCESSES, LAB_ALL));
	EXPECT_EQ(reserved, lab_tally(LAB_IIO_RESERVED_WRITES, LAB_ALL));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
