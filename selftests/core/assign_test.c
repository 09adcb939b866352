// SPDX-License-Identifier: GPL-2.0
/* The matching of events to counters, judged by brute force */
#include "kselftest_harness.h"

#include "counters/assign.h"
#include "fits.h"

#define COUNTERS	IIO_CUSTOM_IIO_COUNTERS

static bool is_valid(const u8 *allowed, const int *index, int count)
{
	u8 used = 0;

	for (int i = 0; i < count; i++) {
		if (index[i] < 0 || !(allowed[i] & ~used & BIT(index[i])))
			return false;
		used |= BIT(index[i]);
	}
	return true;
}

TEST(counters_are_found_whenever_any_way_exists)
{
	srandom(1);
	for (int n = 0; n < COUNTERS << 16; n++) {
		int count = 1 + (n >> 16), before[COUNTERS], index[COUNTERS];
		u8 allowed[COUNTERS];
		bool found;

		for (int i = 0; i < COUNTERS; i++) {
			allowed[i] = n >> 4 * i & 0xf;
			before[i] = random() % (COUNTERS + 1) - 1;
			index[i] = before[i];
		}
		found = iio_custom_assign(allowed, index, count);
		ASSERT_EQ(any_way_fits(allowed, count, 0), found) TH_LOG("case %#x", n);
		ASSERT_EQ(found, is_valid(allowed, index, count)) TH_LOG("case %#x", n);
		if (is_valid(allowed, before, count))
			ASSERT_EQ(0, memcmp(before, index, sizeof(index)));
	}
}

TEST_HARNESS_MAIN
