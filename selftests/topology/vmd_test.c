// SPDX-License-Identifier: GPL-2.0
/* Drives in a VMD domain; for the machines spr-vmd and icx-d-vmd. */
#include "lib/test.h"
#include "place.h"

FIXTURE(vmd) {
	struct lab_device first, second;
};

FIXTURE_SETUP(vmd)
{
	self->first = device_named("vmd0");
	self->second = device_named("vmd1");
	ASSERT_EQ(0, shell("modprobe vmd"));
	ASSERT_TRUE(file_exists(PCI_DIR "/%s", self->first.address));
}

FIXTURE_TEARDOWN(vmd)
{
	EXPECT_EQ(0, module_restore());
}

/* This comes first, so the domain is new to the module. */
TEST_F(vmd, a_domain_that_appears_later_is_measured)
{
	EXPECT_TRUE(becomes_measured(&self->first));
	EXPECT_TRUE(becomes_measured(&self->second));
	EXPECT_TRUE(all_are_measured());
}

TEST_F(vmd, is_measured_at_load)
{
	struct drive drive = drive_await(self->first.bdf);
	struct event busy, idle;

	drive_await(self->second.bdf);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_TRUE(all_are_measured());

	ASSERT_EQ(0, event_open(&busy, 0, "iio_custom/ib_write,bdf=%#lx/", self->first.bdf));
	ASSERT_EQ(0, event_open(&idle, 0, "iio_custom/ib_write,bdf=%#lx/", self->second.bdf));
	drive_read(&drive, 8 * MIB);
	EXPECT_NEAR(8 * MIB, event_total(&busy), 1);
	EXPECT_EQ(0, event_total(&idle));
	event_close(&busy);
	event_close(&idle);
}

TEST_F(vmd, unmeasured_is_refused_rather_than_folded_onto_another_domain)
{
	ASSERT_EQ(0, module_reload("aliases=none measure=0"));
	EXPECT_TRUE(is_refused(EOPNOTSUPP, "under VMD is unknown", "iio_custom/ib_write,bdf=%#lx/",
			       self->first.bdf));
	EXPECT_TRUE(is_refused(EOPNOTSUPP, "under VMD is unknown", "iio_custom/ib_write,bdf=%#llx/",
			       pci_bdf(self->first.port)));
	EXPECT_STREQ("absent", port_text(self->first.port, "box"));
	EXPECT_TRUE(is_refused(ENODEV, "no device 10000:", "iio_custom/ib_write,bdf=%#llx/",
			       iio_custom_bdf(0x10000, 0, 0, 0) | device_named("a").bdf));
}

TEST_F(vmd, the_administrator_maps_one_port)
{
	const struct lab_device *first = &self->first;

	EXPECT_EQ(0, module_reload("aliases=none measure=0 stack_map=%s=%d.%d.%d", first->port,
				   first->socket, first->box, first->part));
	EXPECT_TRUE(selects_its_port(first));
	EXPECT_STREQ("administrator", port_text(first->port, "confidence"));
	EXPECT_EQ(-EOPNOTSUPP, event_try("iio_custom/ib_write,bdf=%#lx/", self->second.bdf));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
