/* SPDX-License-Identifier: GPL-2.0 */
/* The one header that a test program includes */
#ifndef SELFTESTS_TEST_H
#define SELFTESTS_TEST_H

#include "kselftest_harness.h"

#include "cpu.h"
#include "drive.h"
#include "event.h"
#include "iio_custom.h"
#include "klog.h"
#include "lab.h"
#include "module.h"
#include "sysfs.h"

/* The harness allows 30 s, which an emulated CPU on a busy host can exceed. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 300

static inline bool is_near(double wanted, double got, double percent)
{
	if (got >= wanted * (1 - percent / 100) && got <= wanted * (1 + percent / 100))
		return true;
	fprintf(TH_LOG_STREAM, "# got %.3f, wanted %.3f within %g%%\n", got, wanted, percent);
	return false;
}

#define EXPECT_NEAR(wanted, got, percent) EXPECT_TRUE(is_near(wanted, got, percent))

/* These two are for main(), and skip the whole program. */
static inline void require_lab(void)
{
	if (!in_lab())
		ksft_exit_skip("needs the lab\n");
}

/* In the lab a missing PMU is a failure. */
static inline void require_module(void)
{
	if (!in_lab() && !pmu_exists(IIO_CUSTOM_PMU_NAME))
		ksft_exit_skip("needs a Xeon with iio_custom loaded\n");
}

#endif
