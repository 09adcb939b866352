// SPDX-License-Identifier: GPL-2.0
/* For the machines whose PCI segments reuse bus numbers */
#include "lib/test.h"
#include "place.h"

#define BY_ADDRESS "iio_custom/ib_write,bdf=%#llx/"

TEST(drives_with_the_same_bus_number_count_apart)
{
	struct drive drives[MAX_DRIVES];
	int n = mapped_drives(drives), twins = 0;
	struct event busy, idle;

	for (struct drive *a = drives; a < drives + n; a++) {
		for (struct drive *b = drives; b < drives + n; b++) {
			if (a == b || (a->bdf ^ b->bdf) & ~IIO_CUSTOM_BDF_DOMAIN)
				continue;
			ASSERT_EQ(0, event_open(&busy, 0, BY_ADDRESS, a->bdf));
			ASSERT_EQ(0, event_open(&idle, 0, BY_ADDRESS, b->bdf));
			drive_read(a, 4 * MIB);
			EXPECT_NEAR(4 * MIB, 4 * event_read_die(&busy, a->socket).value, 1);
			EXPECT_EQ(0, event_total(&idle));
			event_close(&busy);
			event_close(&idle);
			twins++;
		}
	}
	EXPECT_GT(twins, 0);
}

TEST(totals_cover_every_socket)
{
	int cpus[MAX_DIES];

	EXPECT_GE(pmu_cpus(IIO_CUSTOM_PMU_NAME, cpus), 4);
	EXPECT_TRUE(totals_are_right());
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
