// SPDX-License-Identifier: GPL-2.0
/* The allowed counters in platforms/, against those that Intel gives in the event tables */
#include "kselftest_harness.h"

#include "platforms/platform.h"

FIXTURE(constraints) {
	FILE *table;
};

FIXTURE_VARIANT(constraints) {
	const char *table;
	const struct iio_custom_platform *platform;
};

#define COMPARE(name, cpu) \
	FIXTURE_VARIANT_ADD(constraints, name) { TOP "/module/events/" #name ".events", &(cpu) }

COMPARE(skylakex, iio_custom_skx);
COMPARE(cascadelakex, iio_custom_skx);
COMPARE(icelakex, iio_custom_icx);
COMPARE(snowridgex, iio_custom_snr);
COMPARE(sapphirerapids, iio_custom_spr);
COMPARE(emeraldrapids, iio_custom_emr);
COMPARE(graniterapids, iio_custom_gnr);
COMPARE(sierraforest, iio_custom_srf);
COMPARE(grandridge, iio_custom_grr);
COMPARE(clearwaterforest, iio_custom_cwf);

FIXTURE_SETUP(constraints)
{
	self->table = fopen(variant->table, "r");
	ASSERT_NE(NULL, self->table);
}

FIXTURE_TEARDOWN(constraints)
{
	fclose(self->table);
}

static unsigned long term(const char *line, const char *name)
{
	const char *at = strstr(line, name);

	return at ? strtoul(at + strlen(name), NULL, 0) : 0;
}

TEST_F(constraints, are_those_of_intels_lists)
{
	bool in_iio = false;
	char line[512];
	int events = 0;

	while (fgets(line, sizeof(line), self->table)) {
		u8 event = term(line, " event="), listed = term(line, " counters=");

		if (!strncmp(line, "unit ", strlen("unit ")))
			in_iio = !strcmp(line, "unit iio\n");
		if (!in_iio || !listed)
			continue;
		/* Linux allows 0x88 only on counters 2 and 3, even where Intel allows any. */
		EXPECT_EQ(event == 0x88 ? listed & 0xc : listed,
			  iio_custom_allowed_counters(variant->platform->constraints, event,
						      term(line, ",umask=")))
			TH_LOG("%s", line);
		events++;
	}
	EXPECT_GT(events, 50);
}

TEST_HARNESS_MAIN
