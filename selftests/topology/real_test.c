// SPDX-License-Identifier: GPL-2.0
/* Each drive's bytes by bdf=, measured and by the table alone; for the machine spr-8480. */
#include "lib/test.h"
#include "place.h"

#define TRANSFER (64 * MIB)

FIXTURE(config_reads) {
	struct drive drives[MAX_DRIVES];
	int nr_drives;
};

FIXTURE_VARIANT(config_reads) {
	unsigned int faults;
	const char *confidence;
};

FIXTURE_VARIANT_ADD(config_reads, counting) { 0, "measured" };
FIXTURE_VARIANT_ADD(config_reads, silent) { LAB_FAULT_CONFIG_SILENT, "likely" };

FIXTURE_SETUP(config_reads)
{
	self->nr_drives = mapped_drives(self->drives);
	ASSERT_GT(self->nr_drives, 1);
	fault_everywhere(variant->faults);
	ASSERT_EQ(0, module_reload("aliases=none"));
}

FIXTURE_TEARDOWN(config_reads)
{
	fault_everywhere(0);
	EXPECT_EQ(0, module_restore());
}

/* The busy drive's event is pinned, as four drives share a stack. */
TEST_F(config_reads, only_the_busy_drive_counts)
{
	static struct event events[MAX_DRIVES];
	struct lab_device first = device_named("a");
	double worst = 0;

	EXPECT_STREQ(variant->confidence, port_text(first.port, "confidence"));
	for (int busy = 0; busy < self->nr_drives; busy++) {
		for (int n = 0; n < self->nr_drives; n++) {
			int i = (busy + n) % self->nr_drives;

			ASSERT_EQ(0, event_open(&events[i], i == busy ? EVENT_PINNED : 0,
						"iio_custom/ib_write,bdf=%#llx/",
						self->drives[i].bdf));
		}
		drive_read(&self->drives[busy], TRANSFER);

		for (int i = 0; i < self->nr_drives; i++) {
			double bytes = event_total(&events[i]);

			EXPECT_GT(event_read(&events[i]).running, 0);
			EXPECT_NEAR(i == busy ? TRANSFER : 0, bytes, 1)
				TH_LOG("%s", self->drives[i].address);
			if (bytes / TRANSFER - 1 > worst)
				worst = bytes / TRANSFER - 1;
			event_close(&events[i]);
		}
	}
	TH_LOG("%d drives, at most %.3f%% above the bytes moved", self->nr_drives, 100 * worst);
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
