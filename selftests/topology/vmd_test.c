// SPDX-License-Identifier: GPL-2.0
/* Drives in a VMD domain; for the machine spr-vmd. */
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
}

TEST_F(vmd, is_refused_rather_than_folded_onto_another_domain)
{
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

	EXPECT_EQ(0, module_reload("aliases=none stack_map=%s=%d.%d.%d", first->port,
				   first->socket, first->box, first->part));
	EXPECT_TRUE(selects_its_port(first));
	EXPECT_STREQ("administrator", port_text(first->port, "confidence"));
	EXPECT_EQ(-EOPNOTSUPP, event_try("iio_custom/ib_write,bdf=%#lx/", self->second.bdf));
	EXPECT_EQ(0, module_restore());
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
