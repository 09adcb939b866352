// SPDX-License-Identifier: GPL-2.0
/* Fails each allocation of an open in turn. */
#include "injection.h"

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
