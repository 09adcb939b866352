// SPDX-License-Identifier: GPL-2.0
/* A sample of totals skips the stacks that have no device, and loses nothing by that. */
#include "lib/steady.h"

/* Long enough for a poll to find the counters still */
#define PROOF_MS	1100

static struct event total;

static void open_total(SCENE *self, const char *alias)
{
	lab_quiet();
	event_open(&total, EVENT_ON_DIE(self->socket), "iio_custom/%s/", alias);
	cpu_run_on(total.fds[0].cpu);
}

static __u64 counters_in_a_sample(void)
{
	__u64 before = lab_tally(LAB_IIO_COUNTER_READS, LAB_ALL);

	event_read(&total);
	return lab_tally(LAB_IIO_COUNTER_READS, LAB_ALL) - before;
}

static int nr_stacks(SCENE *self)
{
	return __builtin_popcountll(lab_boxes(self->socket, LAB_IIO));
}

/* The socket under test has one drive. */
TEST_F(steady, a_sample_reads_only_the_stack_with_a_device)
{
	open_total(self, "ib_write");
	EXPECT_EQ(nr_stacks(self), counters_in_a_sample());
	sleep_ms(PROOF_MS);
	EXPECT_EQ(1, counters_in_a_sample());
	lab_inject(FLOW(0, IN_WRITE), 42);
	EXPECT_EQ(42, event_read(&total).value);
}

TEST_F(steady, so_does_a_sample_of_free_running_counters)
{
	__u64 all;

	open_total(self, "to_host");
	all = counters_in_a_sample();
	sleep_ms(PROOF_MS);
	EXPECT_EQ(all / nr_stacks(self), counters_in_a_sample());
	EXPECT_GT(all, 0);
}

TEST_F(steady, traffic_on_an_empty_stack_shows_after_a_poll_and_then_at_once)
{
	struct lab_event stray = flow_of(self->socket, self->other_box, 0, IN_WRITE);

	open_total(self, "ib_write");
	sleep_ms(PROOF_MS);
	lab_inject(stray, 40);
	sleep_ms(1000);
	EXPECT_EQ(40, event_read(&total).value);
	sleep_ms(3000);
	lab_inject(stray, 2);
	EXPECT_EQ(42, event_read(&total).value);
}

TEST_F(steady, it_shows_at_disable_and_to_an_event_that_names_the_stack)
{
	struct watch named;

	open_total(self, "ib_write");
	watch_open(&named, 0, flow_of(self->socket, self->other_box, 0, IN_WRITE));
	sleep_ms(PROOF_MS);
	lab_inject(named.flow, 42);
	EXPECT_EQ(42, event_read(&named.event).value);
	event_disable(&total);
	EXPECT_EQ(42, event_read(&total).value);
}

TEST_F(steady, a_new_device_is_in_the_next_sample)
{
	ASSERT_EQ(0, file_write("1", PCI_DIR "/%s/remove", self->drive.address));
	ASSERT_EQ(0, file_write("\n", STACK_MAP));
	open_total(self, "ib_peer_write");
	sleep_ms(PROOF_MS);
	EXPECT_EQ(0, counters_in_a_sample());

	ASSERT_EQ(0, file_write("1", "/sys/bus/pci/rescan"));
	lab_inject(lab_iio(self->socket, self->box, 0, DATA_IN, PEER_WRITE), 42);
	EXPECT_EQ(42, event_read(&total).value);
	drive_await(self->drive.bdf);
}

TEST_F(steady, a_wrong_stack_map_empties_no_stack)
{
	char item[64];

	sprintf(item, "%s=%d.%d.0", self->drive.port, self->socket, self->other_box);
	ASSERT_EQ(0, file_write(item, STACK_MAP));
	open_total(self, "ib_write");
	sleep_ms(PROOF_MS);
	lab_inject(FLOW(0, IN_WRITE), 42);
	EXPECT_EQ(42, event_read(&total).value);
	EXPECT_EQ(0, file_write("\n", STACK_MAP));
}

TEST_HARNESS_MAIN
