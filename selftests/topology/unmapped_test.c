// SPDX-License-Identifier: GPL-2.0
/* For the machines where no source says which box the drive "c" is behind, with measure=0 */
#include "lib/test.h"
#include "place.h"

FIXTURE(unmapped) {
	struct lab_device drive;
	struct lab_stack stack;
};

FIXTURE_SETUP(unmapped)
{
	self->drive = device_named("c");
	self->stack = stack_of(&self->drive);
	klog_mark();
	ASSERT_EQ(0, module_reload("aliases=none measure=0"));
}

FIXTURE_TEARDOWN(unmapped)
{
	EXPECT_EQ(0, module_restore());
}

TEST_F(unmapped, totals_and_stack_mask_work)
{
	EXPECT_TRUE(totals_are_right());
}

TEST_F(unmapped, bdf_is_refused_and_sysfs_does_not_guess)
{
	EXPECT_TRUE(klog_says("bdf= needs a measurement or stack_map="));
	EXPECT_TRUE(is_refused(EOPNOTSUPP, "is unknown; see stack_map=",
			       "iio_custom/ib_write,bdf=%#lx/", self->drive.bdf));
	EXPECT_STREQ("unknown", stack_text(&self->stack, "confidence"));
	EXPECT_STREQ("unknown", stack_text(&self->stack, "root_bus"));
	EXPECT_STREQ("absent", port_text(self->drive.port, "box"));
	EXPECT_STREQ("unknown", refused_port_text(self->drive.port, "table_place"));
	EXPECT_STREQ("unknown", refused_port_text(self->drive.port, "measured_place"));
}

TEST_F(unmapped, every_other_device_is_right_or_refused)
{
	struct lab_device device;

	for (int i = 0; lab_get_device(i, &device); i++)
		if (has_known_port(&device) &&
		    event_try("iio_custom/ib_write,bdf=%#lx/", device.bdf) != -EOPNOTSUPP)
			EXPECT_TRUE(selects_its_port(&device));
}

TEST_F(unmapped, the_administrator_supplies_the_map)
{
	EXPECT_EQ(0, module_reload("aliases=none measure=0 stack_map=%s=%d.%d",
				   self->stack.root_bus, self->stack.socket, self->stack.box));
	EXPECT_TRUE(selects_its_port(&self->drive));
	EXPECT_STREQ(self->stack.root_bus, stack_text(&self->stack, "root_bus"));
	EXPECT_STREQ("administrator", stack_text(&self->stack, "confidence"));
	EXPECT_STREQ("administrator", port_text(self->drive.port, "confidence"));
	EXPECT_STREQ("absent", refused_port_text(self->drive.port, "table_place"));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
