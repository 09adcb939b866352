// SPDX-License-Identifier: GPL-2.0
/* Counts that look like a measurement and are none; for the machine icx-one-part, with --icount. */
#include "lib/test.h"
#include "place.h"

enum { TXN_OUT = 0xc1, CONFIG_READ = 0x40 };

FIXTURE(doubt) {
	struct lab_device drive;	/* alone on its socket, and where the table says */
};

FIXTURE_SETUP(doubt)
{
	self->drive = device_named("d");
	klog_mark();
}

FIXTURE_TEARDOWN(doubt)
{
	lab_quiet();
	fault_everywhere(0);
}

TEST_F(doubt, two_ports_on_one_part_discredit_every_measurement)
{
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_TRUE(klog_says("no measurement is used"));
	EXPECT_STREQ("likely", port_text(self->drive.port, "confidence"));
	EXPECT_STREQ("unknown", port_text(device_named("a").port, "measured_place"));
	EXPECT_STREQ("2", port_text(device_named("b").port, "part"));
}

/* Some of these rates match that of the module's own reads. */
TEST_F(doubt, steady_config_reads_of_another_program_are_no_signature)
{
	struct lab_event reads = lab_iio(self->drive.socket, self->drive.box, self->drive.part,
					 TXN_OUT, CONFIG_READ);

	fault_everywhere(LAB_FAULT_CONFIG_SILENT);
	for (__u64 rate = 500000; rate < 10000000; rate += rate / 8) {
		lab_steady(reads, rate);
		ASSERT_EQ(0, module_reload("aliases=none"));
		EXPECT_FALSE(is_measured(&self->drive)) TH_LOG("%llu a second", rate);
	}
}

int main(int argc, char **argv)
{
	int status;

	require_lab();
	status = test_harness_run(argc, argv);
	return module_restore() ? 1 : status;
}
