// SPDX-License-Identifier: GPL-2.0
/* Firmware that does not tell the truth, on the second of two sockets */
#include "lib/test.h"
#include "place.h"

FIXTURE(fault) {
	struct lab_device sound, broken;
};

FIXTURE_SETUP(fault)
{
	self->sound = device_named("a");
	self->broken = device_named("d");
	ASSERT_NE(self->sound.socket, self->broken.socket);
	klog_mark();
}

FIXTURE_TEARDOWN(fault)
{
	lab_fault(self->sound.socket, 0);
	lab_fault(self->broken.socket, 0);
	EXPECT_EQ(0, module_restore());
}

TEST_F(fault, without_a_bus_map_only_bdf_is_refused)
{
	struct lab_stack stack = stack_of(&self->broken);

	lab_fault(self->broken.socket, LAB_FAULT_BUS_MAP);
	ASSERT_EQ(0, module_reload("aliases=none measure=0"));
	EXPECT_TRUE(klog_says("die 1: cannot read the stacks' root buses"));

	EXPECT_TRUE(is_refused(EOPNOTSUPP, "is unknown; see stack_map=",
			       "iio_custom/ib_write,bdf=%#lx/", self->broken.bdf));
	EXPECT_STREQ("unknown", stack_text(&stack, "confidence"));
	EXPECT_TRUE(selects_its_port(&self->sound));
	EXPECT_TRUE(totals_are_right());

	ASSERT_EQ(0, module_reload("aliases=none measure=0 stack_map=%s=%d.%d", stack.root_bus,
				   stack.socket, stack.box));
	EXPECT_TRUE(selects_its_port(&self->broken));
}

TEST_F(fault, measuring_needs_no_bus_map)
{
	lab_fault(self->broken.socket, LAB_FAULT_BUS_MAP);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_TRUE(all_are_measured());
}

/* Fixed tables stand in for the discovery table before Sapphire Rapids. */
TEST_F(fault, a_corrupt_discovery_table_leaves_no_partial_sum)
{
	if (cpu_generation() & (SKX | ICX))
		SKIP(return, "this CPU has no discovery table");

	for (int socket = 0; socket < 2; socket++) {
		lab_fault(socket, LAB_FAULT_DISCOVERY);
		lab_fault(!socket, 0);
		ASSERT_EQ(0, module_reload("aliases=none"));
		EXPECT_TRUE(klog_says("no IIO PMU: no discovery table lists an IIO box"));
		EXPECT_FALSE(pmu_exists(IIO_CUSTOM_PMU_NAME));
	}
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
