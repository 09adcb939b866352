/* SPDX-License-Identifier: GPL-2.0 */
/* Makes one allocation fail. Needs the debug kernel, whose boot ends with a scan for leaks. */
#ifndef STRESS_INJECTION_H
#define STRESS_INJECTION_H

#include "lib/steady.h"

#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 3000

#define DEBUG_DIR	"/sys/kernel/debug"
#define FAILSLAB	DEBUG_DIR "/failslab"
#define FAIL_PAGES	DEBUG_DIR "/fail_page_alloc"

/* A failure counts only if a module's code is on the stack: the loader's own are no concern. */
static inline int arm_injection(const char *directory)
{
	return file_write("0", "%s/verbose", directory) ?:
	       file_write("N", "%s/ignore-gfp-wait", directory) ?:
	       file_write("32", "%s/stacktrace-depth", directory) ?:
	       file_write("0xffffffffa0000000", "%s/require-start", directory) ?:
	       file_write("0xffffffffff000000", "%s/require-end", directory);
}

static inline void fail_nth(int n)
{
	char text[16];

	sprintf(text, "%d", n);
	file_write(text, "/proc/thread-self/fail-nth");
}

/* Whether the failure has happened. Calls it off otherwise. */
static inline bool has_failed(void)
{
	bool failed = !file_number("/proc/thread-self/fail-nth");

	fail_nth(0);
	return failed;
}

#endif
