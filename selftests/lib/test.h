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

#endif
