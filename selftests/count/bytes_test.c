// SPDX-License-Identifier: GPL-2.0
/* Real transfers against what the PMU counts. On a real Xeon these want an idle machine. */
#include <fcntl.h>
#include <sys/mman.h>

#include "lib/test.h"

#define TRANSFER	(64 * MIB)
#define NVME_DRIVER	"/sys/bus/pci/drivers/nvme"

FIXTURE(bytes) {
	struct drive drives[MAX_DRIVES];
	int nr_drives;
};

FIXTURE_SETUP(bytes)
{
	self->nr_drives = drives_find(self->drives);
	if (!self->nr_drives && !in_lab())
		SKIP(return, "needs an NVMe drive");
	ASSERT_GT(self->nr_drives, 0);
}

FIXTURE_TEARDOWN(bytes)
{
}

TEST_F(bytes, a_read_is_an_inbound_write)
{
	struct event writes, reads;

	ASSERT_EQ(0, event_open(&writes, 0, "iio_custom/ib_write/"));
	ASSERT_EQ(0, event_open(&reads, 0, "iio_custom/ib_read/"));
	drive_read(&self->drives[0], TRANSFER);

	TH_LOG("ib_write: %llu for %llu bytes", event_total(&writes), TRANSFER);
	EXPECT_NEAR(TRANSFER, event_total(&writes), 1);
	EXPECT_LT(event_total(&reads), TRANSFER / 100);
	EXPECT_NEAR(1, count_share(event_read(&writes)), 0);
}

TEST_F(bytes, a_write_is_an_inbound_read)
{
	struct event writes, reads;

	if (!in_lab())
		SKIP(return, "writes only to the lab's drives");
	ASSERT_EQ(0, event_open(&writes, 0, "iio_custom/ib_write/"));
	ASSERT_EQ(0, event_open(&reads, 0, "iio_custom/ib_read/"));
	drive_write(&self->drives[0], TRANSFER);

	TH_LOG("ib_read: %llu for %llu bytes", event_total(&reads), TRANSFER);
	EXPECT_NEAR(TRANSFER, event_total(&reads), 1);
	EXPECT_LT(event_total(&writes), TRANSFER / 100);
}

TEST_F(bytes, each_socket_counts_its_own_drives)
{
	__u64 moved[MAX_DIES] = {};
	struct event event;

	if (!in_lab())
		SKIP(return, "needs the lab");
	ASSERT_EQ(0, event_open(&event, 0, "iio_custom/ib_write/"));
	for (int i = 0; i < self->nr_drives; i++) {
		const struct drive *drive = &self->drives[i];

		drive_read(drive, (i + 1) * MIB);
		if (drive->box != LAB_NONE)
			moved[drive->socket] += (i + 1) * MIB;
	}
	for (int die = 0; die < MAX_DIES; die++)
		EXPECT_NEAR(moved[die], event_read_die(&event, die).value * event.scale, 1);
}

TEST_F(bytes, other_stacks_and_parts_read_zero)
{
	struct event stacks, parts;

	if (!in_lab())
		SKIP(return, "needs the lab");
	for (int i = 0; i < self->nr_drives; i++) {
		const struct drive *drive = &self->drives[i];

		if (drive->box == LAB_NONE)
			continue;
		ASSERT_EQ(0, event_open(&stacks, 0, "iio_custom/ib_write,stack_mask=%#x/",
					~(1U << drive->box)));
		ASSERT_EQ(0, event_open(&parts, 0, "iio_custom/ib_write,ch_mask=%#x/",
					((1 << cpu_parts()) - 1) & ~(1 << drive->part)));
		drive_read(drive, MIB);
		EXPECT_EQ(0, event_total(&stacks));
		EXPECT_EQ(0, event_total(&parts));
		EXPECT_NEAR(1, count_share(event_read(&stacks)), 0);
		EXPECT_NEAR(1, count_share(event_read(&parts)), 0);
		event_close(&stacks);
		event_close(&parts);
	}
}

TEST_F(bytes, each_box_equals_the_kernels)
{
	struct event ours[32], theirs[32];
	int boxes = 0;
	__u64 sum = 0;

	for (int box = 0; box < 32; box++) {
		if (!file_exists(PMU_DIR "/uncore_iio_%d", box))
			continue;
		ASSERT_EQ(0, event_open(&ours[boxes], 0, "iio_custom/ib_write,stack_mask=%#x/",
					1U << box));
		ASSERT_EQ(0, event_open(&theirs[boxes++], 0,
					"uncore_iio_%d/event=0x83,umask=1,ch_mask=%#x,fc_mask=7/",
					box, (1 << cpu_parts()) - 1));
	}
	if (!boxes)
		SKIP(return, "needs the kernel's uncore_iio PMUs");

	for (int i = 0; i < self->nr_drives; i++)
		drive_read(&self->drives[i], i ? i * MIB : TRANSFER);

	for (int i = 0; i < boxes; i++) {
		for (int die = 0; die < MAX_DIES; die++) {
			__u64 wanted = event_read_die(&theirs[i], die).value;
			__u64 got = event_read_die(&ours[i], die).value;

			/* A real machine goes on moving data between the two reads. */
			EXPECT_LE(llabs((__s64)(got - wanted)), in_lab() ? 0 : TRANSFER / 400);
			sum += 4 * got;
		}
	}
	EXPECT_GE(sum, TRANSFER);
}

/* Each load of the NVMe version register is four bytes that the CPU reads. */
TEST_F(bytes, a_register_load_is_an_outbound_read)
{
	const struct drive *drive = &self->drives[self->nr_drives - 1];
	const int version_register = 2, loads = 1000;
	struct event event;
	char path[128];
	__u32 *bar;

	if (!in_lab())
		SKIP(return, "maps only the lab's drives");
	ASSERT_EQ(0, event_open(&event, EVENT_DISABLED, "iio_custom/ob_read/"));

	/* The kernel maps no BAR that a driver holds. */
	ASSERT_EQ(0, file_write(drive->address, NVME_DRIVER "/unbind"));
	snprintf(path, sizeof(path), PCI_DIR "/%s/resource0", drive->address);
	bar = mmap(NULL, 4096, PROT_READ, MAP_SHARED, open(path, O_RDONLY), 0);
	EXPECT_NE(MAP_FAILED, bar);

	event_enable(&event);
	for (int i = 0; i < loads && bar != MAP_FAILED; i++)
		EXPECT_NE(0, __atomic_load_n(&bar[version_register], __ATOMIC_RELAXED));
	EXPECT_EQ(4 * loads, event_total(&event));

	munmap(bar, 4096);
	ASSERT_EQ(0, file_write(drive->address, NVME_DRIVER "/bind"));
	drive_await(drive->bdf);
}

int main(int argc, char **argv)
{
	require_module();
	return test_harness_run(argc, argv);
}
