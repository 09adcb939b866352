// SPDX-License-Identifier: GPL-2.0
/* Idle ports take no turns, and their figures are as if they did. */
#include <err.h>

#include "lib/intruder.h"

/* Longer than any trial */
#define DOZE_MS	(2000 * lab_slowdown())

static struct watch ports[FLOW_PARTS];

static __u64 control_writes(unsigned int ms)
{
	__u64 before = lab_tally(LAB_IIO_CONTROL_WRITES, LAB_ALL);

	sleep_ms(ms);
	return lab_tally(LAB_IIO_CONTROL_WRITES, LAB_ALL) - before;
}

/* Only an event of one die dozes, so each is opened by bdf, with the drive moved there. */
static void open_idle_ports(SCENE *self)
{
	char item[64];

	lab_quiet();
	for (int part = 0; part < FLOW_PARTS; part++) {
		sprintf(item, "%s=%d.%d.%d", self->drive.port, self->socket, self->box, part);
		if (file_write(item, STACK_MAP) ||
		    event_open(&ports[part].event, EVENT_ON_DIE(self->socket),
			       "iio_custom/ib_write,bdf=%#lx/", self->drive.bdf))
			errx(1, "cannot count part %d", part);
		ports[part].flow = FLOW(part, IN_WRITE);
	}
	file_write("\n", STACK_MAP);
}

static bool fall_asleep(SCENE *self)
{
	open_idle_ports(self);
	sleep_ms(DOZE_MS);
	return !control_writes(100);
}

TEST_F(steady, idle_ports_cost_a_tenth_and_keep_their_share)
{
	__u64 dozing, turning;

	ASSERT_TRUE(fall_asleep(self));
	dozing = accesses_during(1000);
	for (int part = 0; part < FLOW_PARTS; part++) {
		struct count before = event_read(&ports[part].event), count;

		sleep_ms(10);
		count = count_since(before, event_read(&ports[part].event));
		EXPECT_EQ(0, before.value + count.value);
		EXPECT_NEAR(0.5, count_share(count), 2);
	}

	/* One count brings the turns back. They are random, so their cost takes seconds to show. */
	lab_inject(ports[0].flow, 1);
	turning = accesses_during(5000) / 5;
	EXPECT_LT(dozing, turning / 10 * lab_slowdown());
}

TEST_F(steady, a_port_that_wakes_is_estimated_over_the_whole_run)
{
	__u64 before;

	ASSERT_TRUE(fall_asleep(self));
	before = lab_total(ports[1].flow);
	sleep_ms(10000);
	lab_steady(ports[1].flow, flow_rate(ports[1].flow));
	sleep_for_turns(1000);
	lab_quiet();
	for (int part = 0; part < FLOW_PARTS; part++)
		EXPECT_NEAR(part == 1 ? lab_total(ports[1].flow) - before : 0,
			    count_estimate(event_read(&ports[part].event)), 2);
}

TEST_F(steady, traffic_that_recurs_keeps_the_turns_going)
{
	open_idle_ports(self);
	for (int burst = 0; burst < 3; burst++) {
		lab_steady(ports[0].flow, flow_rate(ports[0].flow));
		sleep_for_turns(20);
		lab_quiet();
		sleep_ms(5000);
		EXPECT_GT(control_writes(100), 0);
	}
}

TEST_F(steady, a_neighbour_that_needs_no_turns_stays_exact)
{
	struct watch doorbells;

	open_idle_ports(self);
	ASSERT_EQ(0, event_open(&doorbells.event, EVENT_ON_DIE(self->socket),
				"iio_custom/ob_write,bdf=%#lx/", self->drive.bdf));
	sleep_ms(DOZE_MS);
	ASSERT_EQ(0, control_writes(100));
	lab_inject(FLOW(self->drive.part, OUT_WRITE), 42);
	EXPECT_EQ(42, event_read(&doorbells.event).value);
}

TEST_F(steady, ports_that_are_left_alone_become_exact)
{
	ASSERT_TRUE(fall_asleep(self));
	event_close(&ports[2].event);
	event_close(&ports[3].event);
	lab_inject(ports[0].flow, 42);
	EXPECT_EQ(42, event_read(&ports[0].event).value);
	EXPECT_EQ(0, event_read(&ports[1].event).value);
}

TEST_F(steady, a_user_of_the_kernel_gets_a_counter_and_lowers_the_share)
{
	struct count before;
	struct watch agent;

	if (!source_is_borrowed())
		SKIP(return, "needs intel_uncore");
	ASSERT_TRUE(fall_asleep(self));
	lab_steady(FLOW(0, IN_READ), flow_rate(FLOW(0, IN_READ)));
	watch_open_kernel(&agent, 0, FLOW(0, IN_READ));
	sleep_ms(DOZE_MS);
	EXPECT_TRUE(watch_ran(&agent, 100, 100));
	before = event_read(&ports[0].event);
	sleep_for_turns(1000);
	EXPECT_NEAR(0.25, count_share(count_since(before, event_read(&ports[0].event))), 5);

	event_close(&agent.event);
	before = event_read(&ports[0].event);
	sleep_for_turns(1000);
	EXPECT_NEAR(0.5, count_share(count_since(before, event_read(&ports[0].event))), 5);
}

TEST_F(steady, another_program_keeps_its_controls_and_stops_the_clock)
{
	struct count before;

	self->reload = true;
	ASSERT_TRUE(fall_asleep(self));
	for (int i = 0; i < IIO_COUNTERS; i++)
		lab_poke(BOX, LAB_CONTROL + i, foreign_control(i));
	sleep_ms(1100);
	before = event_read(&ports[0].event);
	sleep_ms(500);
	EXPECT_EQ(before.running, event_read(&ports[0].event).running);
	for (int i = 0; i < IIO_COUNTERS; i++)
		EXPECT_EQ(foreign_control(i), lab_peek(BOX, LAB_CONTROL + i));
}

TEST_HARNESS_MAIN
