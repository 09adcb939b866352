// SPDX-License-Identifier: GPL-2.0
/* Fails each allocation that a load makes, or has the kernel make for a registration, in turn. */
#include <glob.h>

#include "injection.h"

/* All that a load can leave behind, apart from memory */
static void describe_machine(char *text, size_t size)
{
	static const char *const patterns[] = {
		PMU_DIR "/*", PMU_DIR "/cpu/events/*", "/sys/devices/platform/*", DEBUG_DIR "/iio*",
		"/sys/module/iio*",
	};
	size_t n = 0;

	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++) {
		glob_t found = {};

		glob(patterns[i], GLOB_NOSORT, NULL, &found);
		n += sprintf(text + n, "%s: %zu\n", patterns[i], found.gl_pathc);
		globfree(&found);
	}
	file_read(text + n, size - n, "/sys/module/intel_uncore/refcnt");
	n = strlen(text);
	file_read(text + n, size - n, CPU_DIR "/hotplug/states");
}

/* The aliases of one small unit stand for the thousands of the others. */
TEST_F(steady, a_failed_load_leaves_nothing_behind)
{
	char before[8192], after[8192];
	int n, refused = 0;

	self->reload = true;
	ASSERT_EQ(0, arm_injection(FAILSLAB) ?: arm_injection(FAIL_PAGES));
	ASSERT_EQ(0, module_remove("iio_custom"));
	describe_machine(before, sizeof(before));

	for (n = 1; ; n++) {
		struct watch watch;
		bool failed;
		int error;

		fail_nth(n);
		error = module_insert("aliases=imc_free_running");
		failed = has_failed();
		refused += !!error;
		if (!error) {
			/* The kernel got by without that memory, so nothing may be missing. */
			watch_open(&watch, 0, FLOW(0, IN_WRITE));
			event_close(&watch.event);
			EXPECT_EQ(0, event_try("iio_custom/ib_write,bdf=%#lx/", self->drive.bdf));
			ASSERT_EQ(0, module_remove("iio_custom"));
		}
		describe_machine(after, sizeof(after));
		ASSERT_STREQ(before, after) TH_LOG("allocation %d", n);
		if (!failed)
			break;
		if (n % 50 == 0)
			TH_LOG("%d so far", n);
	}
	TH_LOG("%d allocations failed in turn; the load was refused %d times", n - 1, refused);
	EXPECT_GT(refused, 100);
}

TEST_HARNESS_MAIN
