// SPDX-License-Identifier: GPL-2.0
/* The stack_map= parameter; for the machine icx. */
#include <linux/netlink.h>
#include <sys/socket.h>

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

static const char *parameter_text(void)
{
	static char text[256];

	return file_read(text, sizeof(text), STACK_MAP) ? text : "absent";
}

TEST_F(stack_map, a_write_takes_effect_and_an_empty_one_undoes_it)
{
	struct lab_device moved = self->a;
	char item[64], line[80];

	snprintf(item, sizeof(item), "%s=1.4.7", moved.port);
	snprintf(line, sizeof(line), " %s \r\n", item);
	moved.socket = 1;
	moved.box = 4;
	moved.part = 7;

	klog_mark();
	ASSERT_EQ(0, file_write(line, STACK_MAP));
	EXPECT_TRUE(klog_says("stack_map= overrules the measured place of"));
	EXPECT_STREQ(item, parameter_text());
	EXPECT_TRUE(selects_its_port(&moved));
	EXPECT_STREQ("administrator", port_text(moved.port, "confidence"));
	EXPECT_STREQ(true_place(&self->a), port_text(moved.port, "measured_place"));

	ASSERT_EQ(0, file_write("\n", STACK_MAP));
	EXPECT_STREQ("", parameter_text());
	EXPECT_TRUE(all_are_measured());
}

TEST_F(stack_map, an_item_that_agrees_with_the_measurement_logs_nothing)
{
	char item[64];

	snprintf(item, sizeof(item), "%s=%s", self->a.port, true_place(&self->a));
	klog_mark();
	ASSERT_EQ(0, file_write(item, STACK_MAP));
	EXPECT_STREQ("administrator", port_text(self->a.port, "confidence"));
	EXPECT_STREQ("", klog_take());
}

TEST_F(stack_map, a_bad_write_changes_nothing)
{
	static const char *const maps[] = {
		"nonsense", "0000:16=0.3,0000:2c=0.6", "0000:16=0.3,0000:2c=0.3",
		"0000:16:02.0=0.1.8\n", "0000:16=0.3\n0000:2c=0.4",
	};
	const struct lab_stack stack = { .socket = 1, .box = 5 };

	ASSERT_EQ(0, file_write("0000:2c=1.5", STACK_MAP));
	for (int i = 0; i < ARRAY_SIZE(maps); i++) {
		klog_mark();
		EXPECT_EQ(-EINVAL, file_write(maps[i], STACK_MAP)) TH_LOG("%s", maps[i]);
		EXPECT_TRUE(klog_says("stack_map: \""));
		EXPECT_STREQ("0000:2c=1.5", parameter_text());
		EXPECT_STREQ("0000:2c", stack_text(&stack, "root_bus"));
		EXPECT_TRUE(selects_its_port(&self->a));
	}
}

static int changes_announced(int uevents)
{
	char message[1024];
	int changes = 0;

	while (recv(uevents, message, sizeof(message), MSG_DONTWAIT) > 0)
		changes += !strncmp(message, "change@", 7) && strstr(message, "/iio_custom");
	return changes;
}

TEST_F(stack_map, a_change_is_announced_and_a_repetition_is_not)
{
	struct sockaddr_nl kernel = { .nl_family = AF_NETLINK, .nl_groups = 1 };
	int uevents = socket(AF_NETLINK, SOCK_DGRAM, NETLINK_KOBJECT_UEVENT);

	ASSERT_EQ(0, bind(uevents, (struct sockaddr *)&kernel, sizeof(kernel)));
	ASSERT_EQ(0, file_write("0000:2c=1.5", STACK_MAP));
	EXPECT_EQ(1, changes_announced(uevents));
	ASSERT_EQ(0, file_write("0000:2c=1.5", STACK_MAP));
	EXPECT_EQ(0, changes_announced(uevents));
}

int main(int argc, char **argv)
{
	require_lab();
	return test_harness_run(argc, argv);
}
