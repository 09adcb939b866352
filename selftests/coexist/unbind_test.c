// SPDX-License-Identifier: GPL-2.0
/* The kernel frees a PCI box when it is unbound, and never quite recovers. Boot alone. */
#include <glob.h>

#include "lib/steady.h"

#define DRIVER		"/sys/bus/pci/drivers/icx_uncore"
#define M2M_DEVICE_ID	0x344a
#define M2M_COUNTERS	4

static struct watch ours[M2M_COUNTERS + 2];

/* The addresses of the M2M boxes that the kernel drives, socket 0's first */
static void find_m2m(glob_t *found)
{
	size_t n = 0;

	glob(DRIVER "/0*", 0, NULL, found);
	for (size_t i = 0; i < found->gl_pathc; i++)
		if (file_number("%s/device", found->gl_pathv[i]) == M2M_DEVICE_ID)
			found->gl_pathv[n++] = found->gl_pathv[i] + sizeof(DRIVER);
	found->gl_pathc = n;
}

/* The kernel's driver gives a box that was bound again no CPU, until its owner changes. */
static int give_boxes_an_owner(int socket)
{
	return cpu_set_online(pmu_reader("uncore_cha_0", socket), false);
}

TEST_F(steady, a_sum_stops_running_when_one_of_its_boxes_is_unbound)
{
	const char *last;
	struct count before;
	glob_t m2m;

	find_m2m(&m2m);
	ASSERT_GT(m2m.gl_pathc, 0);
	last = m2m.gl_pathv[m2m.gl_pathc - 1];
	watch_open(&ours[0], 0, flow_start_unit(0, LAB_M2M, 0));
	for (int i = 1; i <= M2M_COUNTERS + 1; i++)
		watch_open(&ours[i], 0, flow_start_unit(self->socket, LAB_M2M, i));
	sleep_ms(200);

	ASSERT_EQ(0, file_write(last, DRIVER "/unbind"));
	before = event_read(&ours[1].event);
	sleep_ms(1500);
	EXPECT_EQ(before.running, event_read(&ours[1].event).running);
	EXPECT_NE(0, event_try("iio_custom_m2m/event=1/"));
	EXPECT_TRUE(watch_counts_now(&ours[0]));

	EXPECT_EQ(0, file_write(last, DRIVER "/bind"));
	ASSERT_EQ(0, give_boxes_an_owner(self->socket));
	sleep_ms(1500);
	for (int i = 0; i <= M2M_COUNTERS + 1; i++)
		EXPECT_TRUE(watch_is_true(&ours[i]));
	EXPECT_GT(event_read(&ours[1].event).running, before.running);
}

/* With its last box the kernel unregisters the PMU that we borrow from. */
TEST_F(steady, every_box_of_a_unit_may_be_unbound_while_counting)
{
	glob_t m2m;

	find_m2m(&m2m);
	watch_open(&ours[0], 0, flow_start_unit(self->socket, LAB_M2M, 0));
	sleep_ms(200);
	for (size_t i = 0; i < m2m.gl_pathc; i++)
		EXPECT_EQ(0, file_write(m2m.gl_pathv[i], DRIVER "/unbind"));
	EXPECT_FALSE(pmu_exists("uncore_m2m_0"));
	sleep_ms(61000);
	EXPECT_TRUE(watch_ran(&ours[0], 0.1, 2));
	EXPECT_EQ(0, shell("grep -rs '' " PMU_DIR "/iio_custom_m2m/format >/dev/null"));
	event_close(&ours[0].event);

	for (size_t i = 0; i < m2m.gl_pathc; i++)
		EXPECT_EQ(0, file_write(m2m.gl_pathv[i], DRIVER "/bind"));
	ASSERT_EQ(0, give_boxes_an_owner(self->socket));
	watch_open(&ours[0], 0, ours[0].flow);
	EXPECT_TRUE(watch_counts_now(&ours[0]));
}

TEST_F(steady, a_box_may_be_removed_from_the_bus_while_counting)
{
	glob_t m2m;

	find_m2m(&m2m);
	watch_open(&ours[0], 0, flow_start_unit(self->socket, LAB_M2M, 0));
	EXPECT_TRUE(watch_counts_now(&ours[0]));
	ASSERT_EQ(0, file_write("1", PCI_DIR "/%s/remove", m2m.gl_pathv[m2m.gl_pathc - 1]));
	sleep_ms(2000);
	EXPECT_TRUE(watch_ran(&ours[0], 1, 20));
}

TEST_HARNESS_MAIN
