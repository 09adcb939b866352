// SPDX-License-Identifier: GPL-2.0
/* The stack_map= parameter; for the machine icx. */
#include "lib/test.h"
#include "place.h"

FIXTURE(stack_map) {
	struct lab_device a, b, c;	/* a and b share a stack */
};

FIXTURE_SETUP(stack_map)
{
	self->a = device_named("a");
	self->b = device_named("b");
	self->c = device_named("c");
}

FIXTURE_TEARDOWN(stack_map)
{
	EXPECT_EQ(0, module_restore());
}

TEST_F(stack_map, a_bad_item_fails_the_load_and_is_named)
{
	static const char *const items[] = {
		"nonsense", "0000:16", "0000:16=", "=0.1", "16=0.1", "0000:16=0", "0000:16=0.1.2",
		"0000:16=0.1x", "0000:16=-1.1", "0000:1g=0.1", "0000:116=0.1", "0000:16=0.1=0.2",
		"100000000:16=0.1", "0000:16=4294967296.1", "0000:16=0.1;0000:2c=0.2",
		"0000:16=2.0", "0000:16=0.6", "0000:16=0.32", "0000:16=64.0",
		"0000:16:02.0=0.1", "0000:16:02=0.1.0", "0000:16:20.0=0.1.0", "0000:16:02.8=0.1.0",
		"0000:16:02.0=0.1.8", "0000:16:02.0=0.6.0", "0000:16=%s%n",
		/* These contradict the first two items. */
		"0000:58=0.4", "0000:6e=0.3", "0000:58:03.0=0.3.2",
	};
	char quoted[64];

	for (int i = 0; i < ARRAY_SIZE(items); i++) {
		klog_mark();
		EXPECT_EQ(-EINVAL, module_reload("stack_map=0000:58=0.3,0000:58:03.0=0.3.1,%s",
						 items[i])) TH_LOG("%s", items[i]);
		snprintf(quoted, sizeof(quoted), "\"%s\"", items[i]);
		EXPECT_TRUE(klog_says(quoted));
		EXPECT_FALSE(pmu_exists(IIO_CUSTOM_PMU_NAME));
	}
	EXPECT_EQ(0, module_reload("aliases=none stack_map=0000:58=0.3,0000:58:03.0=0.3.1"));
}

TEST_F(stack_map, case_spaces_and_empty_items_do_not_matter)
{
	static const char *const maps[] = {
		"0000:2c=1.5", "0000:2C=1.5", "0:2c=1.5,", "\" 0000:2c = 1.5 , \"",
	};
	const struct lab_stack stack = { .socket = 1, .box = 5 };

	for (int i = 0; i < ARRAY_SIZE(maps); i++) {
		EXPECT_EQ(0, module_reload("aliases=none stack_map=%s", maps[i]));
		EXPECT_STREQ("0000:2c", stack_text(&stack, "root_bus")) TH_LOG("%s", maps[i]);
	}
}

TEST_F(stack_map, a_bus_item_wins_over_discovery)
{
	struct lab_stack old = stack_of(&self->a);

	ASSERT_EQ(0, module_reload("aliases=none stack_map=%s=%d.%d", old.root_bus, self->c.socket,
				   self->c.box));
	self->a.box = self->c.box;
	self->b.box = self->c.box;
	EXPECT_TRUE(selects_its_port(&self->a));
	EXPECT_TRUE(selects_its_port(&self->b));

	/* The bus that had the box, and the box that had the bus, are now unknown. */
	EXPECT_EQ(-EOPNOTSUPP, event_try("iio_custom/ib_write,bdf=%#lx/", self->c.bdf));
	EXPECT_STREQ("unknown", stack_text(&old, "root_bus"));
	EXPECT_TRUE(totals_are_right());
}

TEST_F(stack_map, a_device_item_covers_what_is_below_it_and_no_more)
{
	ASSERT_EQ(0, module_reload("aliases=none stack_map=%s=1.4.7", self->a.port));
	self->a.socket = 1;
	self->a.box = 4;
	self->a.part = 7;
	EXPECT_TRUE(selects_its_port(&self->a));
	EXPECT_TRUE(selects_its_port(&self->b));
	EXPECT_STREQ("7", port_text(self->a.port, "part"));
	EXPECT_STREQ("administrator", port_text(self->a.port, "confidence"));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
