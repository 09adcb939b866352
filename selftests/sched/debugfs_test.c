// SPDX-License-Identifier: GPL-2.0
/* debugfs shows each die's queue and counters. */
#include "lib/steady.h"

/* How many lines of the PMU's file start with @word, or -1 */
static int lines(const char *pmu, const char *word)
{
	char line[512];
	FILE *file;
	int n = 0;

	snprintf(line, sizeof(line), "/sys/kernel/debug/iio_custom/%s", pmu);
	file = fopen(line, "r");
	if (!file)
		return -1;
	while (fgets(line, sizeof(line), file))
		n += !strncmp(line + strspn(line, " \t"), word, strlen(word));
	fclose(file);
	return n;
}

TEST_F(steady, each_die_group_and_counter_has_a_line)
{
	struct watch watches[4];

	EXPECT_EQ(cpu_socket(cpu_count() - 1) + 1, lines("iio_custom", "die"));
	EXPECT_EQ(0, lines("iio_custom", "group"));
	EXPECT_EQ(0, lines("iio_custom", "counter"));

	/* A group of two, a sharer of its leader's counter, and a disabled event */
	watch_open(&watches[0], 0, FLOW(0, IN_WRITE));
	watch_open_sibling(&watches[1], &watches[0].event, FLOW(0, OUT_WRITE));
	watch_open(&watches[2], 0, FLOW(0, IN_WRITE));
	watch_open(&watches[3], EVENT_DISABLED, FLOW(1, IN_WRITE));
	EXPECT_EQ(2, lines("iio_custom", "group"));
	EXPECT_EQ(2, lines("iio_custom", "counter"));
	EXPECT_TRUE(watch_ran(&watches[0], 100, 100));
	if (self->had_uncore)
		EXPECT_EQ(0, lines("iio_custom_cha", "group"));

	for (size_t i = 0; i < ARRAY_SIZE(watches); i++)
		event_close(&watches[i].event);
	EXPECT_EQ(0, lines("iio_custom", "group"));
	EXPECT_EQ(0, lines("iio_custom", "counter"));
}

TEST_HARNESS_MAIN
