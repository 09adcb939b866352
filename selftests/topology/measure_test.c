// SPDX-License-Identifier: GPL-2.0
/* The measured map against the true wiring, on machines whose table is wrong or missing. */
#include <signal.h>
#include <sys/wait.h>

#include "lib/test.h"
#include "place.h"

enum { TXN_IN = 0x84, TXN_OUT = 0xc1, PEER_READ = 0x08, COMPLETION = 0x80 };

FIXTURE(measure) {
	struct lab_device drive;
};

FIXTURE_SETUP(measure)
{
	self->drive = device_named("a");
}

FIXTURE_TEARDOWN(measure)
{
	lab_quiet();
	fault_everywhere(0);
}

/* Returns how many functions are measured at all, or -1 if one is measured wrongly. */
static int count_measured(void)
{
	struct lab_device device;
	int measured = 0;

	for (int i = 0; lab_get_device(i, &device); i++) {
		const char *place;

		if (!occupies_a_port(&device))
			continue;
		place = any_port_text(device.port, "measured_place");
		if (!strcmp(place, "unknown"))
			continue;
		if (strcmp(place, true_place(&device))) {
			printf("# %s is at %s, not %s\n", device.port, true_place(&device), place);
			return -1;
		}
		measured++;
	}
	return measured;
}

/* The lab has loaded the module with no parameter. */
TEST(each_occupied_port_is_measured_and_right)
{
	struct lab_device device;

	EXPECT_TRUE(all_are_measured());
	for (int i = 0; lab_get_device(i, &device); i++) {
		struct lab_stack stack;

		if (!occupies_a_port(&device))
			continue;
		stack = stack_of(&device);
		EXPECT_STREQ("measured", stack_text(&stack, "confidence"));
		EXPECT_STREQ(stack.root_bus, stack_text(&stack, "root_bus"));
	}
}

static bool table_is_wrong_where_measured(void)
{
	struct lab_device device;

	for (int i = 0; lab_get_device(i, &device); i++) {
		const char *table = any_port_text(device.port, "table_place");

		if (occupies_a_port(&device) && strcmp(table, "unknown") &&
		    strcmp(table, true_place(&device)))
			return true;
	}
	return false;
}

/* Empty ports, accelerators, and the chipset's own functions */
TEST(nothing_is_served_from_a_wrong_table)
{
	bool wrong = table_is_wrong_where_measured();
	struct lab_device device;
	struct lab_stack stack;
	int refused = 0;

	ASSERT_EQ(!strncmp(getenv("LAB_MACHINE"), "random", 6), wrong);
	for (int i = 0; lab_get_device(i, &device); i++) {
		if (!has_known_port(&device) || !device.bdf || is_measured(&device))
			continue;
		if (event_try("iio_custom/ib_write,bdf=%#lx/", device.bdf) != -EOPNOTSUPP) {
			EXPECT_TRUE(!wrong && selects_its_port(&device)) TH_LOG("%s", device.port);
			continue;
		}
		refused++;
		EXPECT_STREQ("absent", port_text(device.port, "part"));
		if (!strcmp(device.kind, "root-port"))
			EXPECT_STREQ("unknown", refused_port_text(device.port, "measured_place"));
	}
	EXPECT_TRUE(refused || !wrong);

	for (int i = 0; lab_get_stack(i, &stack); i++)
		if (strcmp(stack_text(&stack, "root_bus"), "unknown"))
			EXPECT_STREQ(stack.root_bus, stack_text(&stack, "root_bus"));
}

static void flood_every_port(void)
{
	static const int events[] = { DATA_IN, DATA_OUT, TXN_IN, TXN_OUT };
	struct lab_device device;

	for (int i = 0; lab_get_device(i, &device); i++) {
		if (strcmp(device.kind, "root-port") || !has_known_port(&device))
			continue;
		for (int event = 0; event < ARRAY_SIZE(events); event++)
			for (int umask = MEM_WRITE; umask <= PEER_READ; umask <<= 1)
				lab_steady(lab_iio(device.socket, device.box, device.part,
						   events[event], umask), 1000000000);
	}
}

/* The target of peer reads answers them with completions. */
static void answer_peer_reads(const struct lab_device *device)
{
	lab_steady(lab_iio(device->socket, device->box, device->part, TXN_IN, COMPLETION),
		   500000000);
}

TEST_F(measure, dma_and_peer_traffic_do_not_matter)
{
	struct drive drive = drive_await(self->drive.bdf);
	pid_t reader = fork();

	while (!reader)
		drive_read(&drive, 16 * MIB);
	flood_every_port();
	answer_peer_reads(&self->drive);
	EXPECT_EQ(0, module_reload("aliases=none"));
	kill(reader, SIGKILL);
	wait(NULL);
	lab_quiet();
	EXPECT_TRUE(all_are_measured());
}

TEST_F(measure, completions_serve_where_requests_are_not_counted)
{
	fault_everywhere(LAB_FAULT_CONFIG_REQUESTS_SILENT);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_TRUE(all_are_measured());

	/* Drive b is on the same stack. */
	answer_peer_reads(&self->drive);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_FALSE(is_measured(&self->drive));
	self->drive = device_named("b");
	EXPECT_TRUE(is_measured(&self->drive));
	EXPECT_GT(count_measured(), 0);
}

TEST_F(measure, silence_leaves_the_table_in_force)
{
	char table[32];

	fault_everywhere(LAB_FAULT_CONFIG_SILENT);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_EQ(0, count_measured());
	snprintf(table, sizeof(table), "%s", any_port_text(self->drive.port, "table_place"));
	EXPECT_EQ(strcmp(table, "unknown") ? 0 : -EOPNOTSUPP,
		  event_try("iio_custom/ib_write,bdf=%#lx/", self->drive.bdf));
}

TEST_F(measure, noise_is_never_taken_for_a_port)
{
	fault_everywhere(LAB_FAULT_CONFIG_NOISE | LAB_FAULT_CONFIG_SILENT);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_EQ(0, count_measured());

	fault_everywhere(LAB_FAULT_CONFIG_NOISE);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_GE(count_measured(), 0);
}

/* On some machines drive d is alone on its socket, so no second port gives the echo away. */
TEST_F(measure, a_box_that_counts_every_config_read_is_not_taken_for_a_port)
{
	struct lab_device remote = device_named("d");

	lab_fault(remote.socket, LAB_FAULT_CONFIG_ECHO | LAB_FAULT_CONFIG_SILENT);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_FALSE(is_measured(&remote));
	EXPECT_GT(count_measured(), 0);

	fault_everywhere(LAB_FAULT_CONFIG_ECHO);
	ASSERT_EQ(0, module_reload("aliases=none"));
	EXPECT_GE(count_measured(), 0);
}

int main(int argc, char **argv)
{
	int status;

	require_lab();
	status = test_harness_run(argc, argv);
	return module_restore() ? 1 : status;
}
