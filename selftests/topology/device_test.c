// SPDX-License-Identifier: GPL-2.0
/* What can come between a device and its stack; for the machine icx-mixed. */
#include "lib/test.h"
#include "place.h"

#define TRANSFER (8 * MIB)

/* The bytes that @watched's port counts while TRANSFER bytes go to or from @busy */
static long long bytes_seen(const char *alias, const char *watched, const char *busy,
			    void (*transfer)(const struct drive *drive, __u64 bytes))
{
	struct drive drive = drive_await(device_named(busy).bdf);
	struct event event;
	long long bytes;

	bytes = event_open(&event, 0, "iio_custom/%s,bdf=%#lx/", alias, device_named(watched).bdf);
	if (bytes)
		return bytes;
	transfer(&drive, TRANSFER);
	bytes = event_total(&event);
	event_close(&event);
	return bytes;
}

TEST(in_a_split_slot_only_the_busy_quarter_counts)
{
	static const char *const idle[] = { "split0", "split1", "split2" };

	EXPECT_NEAR(TRANSFER, bytes_seen("ib_write", "split3", "split3", drive_read), 1);
	EXPECT_NEAR(TRANSFER, bytes_seen("ib_read", "split3", "split3", drive_write), 1);
	EXPECT_GT(bytes_seen("ob_write", "split3", "split3", drive_read), 0);
	for (int i = 0; i < ARRAY_SIZE(idle); i++) {
		EXPECT_EQ(0, bytes_seen("ib_write", idle[i], "split3", drive_read));
		EXPECT_EQ(0, bytes_seen("ib_read", idle[i], "split3", drive_write));
		EXPECT_EQ(0, bytes_seen("ob_write", idle[i], "split3", drive_read));
	}
}

TEST(devices_behind_a_switch_share_its_root_port)
{
	EXPECT_NEAR(TRANSFER, bytes_seen("ib_write", "switched0", "switched0", drive_read), 1);
	EXPECT_NEAR(TRANSFER, bytes_seen("ib_write", "switched0", "switched1", drive_read), 1);
	EXPECT_EQ(0, bytes_seen("ib_write", "switched0", "split2", drive_read));
}

FIXTURE(vfs) {
	struct lab_device pf;
};

FIXTURE_SETUP(vfs)
{
	self->pf = device_named("pf");
}

FIXTURE_TEARDOWN(vfs)
{
	file_write("0", PCI_DIR "/%s/sriov_numvfs", self->pf.address);
}

TEST_F(vfs, resolve_to_the_port_of_their_function)
{
	struct lab_device device;
	int vfs = 0;

	EXPECT_TRUE(is_refused(ENODEV, "no device", "iio_custom/ib_write,bdf=%#lx/",
			       self->pf.bdf + 1));
	ASSERT_EQ(0, file_write("3", PCI_DIR "/%s/sriov_numvfs", self->pf.address));
	for (int i = 0; lab_get_device(i, &device); i++) {
		if (strcmp(device.kind, "vf"))
			continue;
		EXPECT_TRUE(selects_its_port(&device));
		vfs++;
	}
	EXPECT_EQ(3, vfs);
}

FIXTURE(hot_added) {
	struct lab_device late;
};

static void pull(const struct lab_device *device)
{
	file_write("1", PCI_DIR "/%s/remove", device->address);
	lab_plug(device->bdf, false);
}

FIXTURE_SETUP(hot_added)
{
	self->late = device_named("late");
	EXPECT_TRUE(is_refused(ENODEV, "no device", "iio_custom/ib_write,bdf=%#lx/",
			       self->late.bdf));
	lab_plug(self->late.bdf, true);
	ASSERT_EQ(0, file_write("1", "/sys/bus/pci/rescan"));
	drive_await(self->late.bdf);
}

FIXTURE_TEARDOWN(hot_added)
{
	pull(&self->late);
}

TEST_F(hot_added, a_drive_is_measured_and_counts)
{
	EXPECT_TRUE(becomes_measured(&self->late));
	EXPECT_TRUE(selects_its_port(&self->late));
	EXPECT_NEAR(TRANSFER, bytes_seen("ib_write", "late", "late", drive_read), 1);
}

TEST_F(hot_added, an_open_event_outlives_its_device)
{
	struct event event;

	ASSERT_EQ(0, event_open(&event, 0, "iio_custom/ib_peer_write,bdf=%#lx/", self->late.bdf));
	pull(&self->late);
	lab_inject(lab_iio(self->late.socket, self->late.box, self->late.part, DATA_IN,
			   PEER_WRITE), 42);
	EXPECT_EQ(42, event_read(&event).value);
	EXPECT_EQ(-ENODEV, event_try("iio_custom/ib_write,bdf=%#lx/", self->late.bdf));
}

TEST(a_root_port_leaves_sysfs_and_comes_back)
{
	struct lab_device nic = device_named("eth1");

	ASSERT_EQ(0, file_write("1", PCI_DIR "/%s/remove", nic.port));
	EXPECT_STREQ("absent", port_text(nic.port, "box"));
	ASSERT_EQ(0, file_write("1", "/sys/bus/pci/rescan"));
	EXPECT_EQ(nic.box, atoi(port_text(nic.port, "box")));
	EXPECT_TRUE(selects_its_port(&nic));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
