// SPDX-License-Identifier: GPL-2.0
/*
 * The discovery tables must find their dies beside a card that has a bad table
 * of its own, and with neither NUMA nodes nor a stack map.
 */
#include "lib/test.h"
#include "place.h"

TEST(totals_work)
{
	ASSERT_TRUE(pmu_exists(IIO_CUSTOM_PMU_NAME));
	EXPECT_TRUE(totals_are_right());
}

TEST(each_occupied_port_is_measured)
{
	EXPECT_TRUE(all_are_measured());
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
