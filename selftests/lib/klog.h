/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel logged during a test */
#ifndef SELFTESTS_KLOG_H
#define SELFTESTS_KLOG_H

#include "sysfs.h"

/* Forgets what was logged so far. */
void klog_mark(void);
/* The module's lines since the mark or the last call */
const char *klog_take(void);
/* Turns the module's reasons for refusals on or off. Returns 0 or -errno. */
int klog_reasons(int on);

/* Whether klog_take() has @text; prints the lines if not. */
bool klog_says(const char *text);

/* Whether opening the event fails with @error, and the module logs @reason; prints why not. */
PRINTF(3, 4) bool is_refused(int error, const char *reason, const char *format, ...);

#endif
