// SPDX-License-Identifier: GPL-2.0
/*
 * Fails each allocation that the module makes, or has the kernel make for a
 * registration, in turn. Needs the debug kernel, whose boot ends with a scan for leaks.
 */
#include <fcntl.h>
#include <glob.h>

#include "lib/steady.h"

#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 3000

#define DEBUG_DIR	"/sys/kernel/debug"
#define FAILSLAB	DEBUG_DIR "/failslab"
#define FAIL_PAGES	DEBUG_DIR "/fail_page_alloc"

/* A failure counts only if a module's code is on the stack: the loader's own are no concern. */
static int arm_injection(const char *directory)
{
	return file_write("0", "%s/verbose", directory) ?:
	       file_write("N", "%s/ignore-gfp-wait", directory) ?:
	       file_write("32", "%s/stacktrace-depth", directory) ?:
	       file_write("0xffffffffa0000000", "%s/require-start", directory) ?:
	       file_write("0xffffffffff000000", "%s/require-end", directory);
}

static void fail_nth(int n)
{
	char text[16];

	sprintf(text, "%d", n);
	file_write(text, "/proc/thread-self/fail-nth");
}

/* Whether the failure has happened. Calls it off otherwise. */
static bool has_failed(void)
{
	bool failed = !file_number("/proc/thread-self/fail-nth");

	fail_nth(0);
	return failed;
}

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

static int fail_each_at_open(struct __test_metadata *_metadata, SCENE *self,
			     const char *pmu, const char *first, const char *second)
{
	int cpu = pmu_reader(pmu, self->socket), refused = 0;
	struct perf_event_attr attrs[2];
	bool failed = true;

	event_encode(&attrs[0], pmu, first);
	event_encode(&attrs[1], pmu, second);
	for (int n = 1; failed; n++) {
		int leader, sibling;

		/* Counters outlive their events, so only a fresh module allocates them again. */
		EXPECT_EQ(0, module_remove("iio_custom") ?: module_insert("aliases=irp"));
		attrs[0].type = file_number(PMU_DIR "/%s/type", pmu);
		attrs[1].type = attrs[0].type;

		fail_nth(n);
		leader = event_open_attr(&attrs[0], -1, cpu, -1);
		sibling = leader < 0 ? leader : event_open_attr(&attrs[1], -1, cpu, leader);
		failed = has_failed();
		EXPECT_TRUE(sibling >= 0 || (failed && sibling == -ENOMEM))
			TH_LOG("allocation %d: %s", n, strerror(-sibling));
		refused += sibling < 0;
		close(sibling);
		close(leader);
		EXPECT_EQ(0, file_number("/sys/module/iio_custom/refcnt"));
		EXPECT_EQ(0, event_try("%s/%s/", pmu, second));
	}
	return refused;
}

TEST_F(steady, a_failed_open_leaves_nothing_behind)
{
	int refused;

	self->reload = true;
	ASSERT_EQ(0, arm_injection(FAILSLAB) ?: arm_injection(FAIL_PAGES));
	refused = fail_each_at_open(_metadata, self, "iio_custom", "ib_write", "ib_read");
	if (self->had_uncore)
		refused += fail_each_at_open(_metadata, self, "iio_custom_irp", "event=1",
					     "event=2");
	TH_LOG("the open was refused %d times", refused);
	EXPECT_GT(refused, 10);
}

TEST_HARNESS_MAIN
