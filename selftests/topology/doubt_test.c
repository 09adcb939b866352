// SPDX-License-Identifier: GPL-2.0
/* Measurements that cannot all be true; for the machine icx-one-part. */
#include "lib/test.h"
#include "place.h"

TEST(two_ports_on_one_part_discredit_every_measurement)
{
	struct lab_device first = device_named("a"), second = device_named("b");
	struct lab_device remote = device_named("d");

	klog_mark();
	ASSERT_EQ(0, module_restore());
	EXPECT_TRUE(klog_says("no measurement is used"));
	EXPECT_STREQ("unknown", port_text(first.port, "measured_place"));
	EXPECT_STREQ("2", port_text(second.port, "part"));
	EXPECT_STREQ("likely", port_text(remote.port, "confidence"));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
