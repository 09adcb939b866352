/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel logged during a test */
#ifndef SELFTESTS_KLOG_H
#define SELFTESTS_KLOG_H

/* Forgets what was logged so far. */
void klog_mark(void);
/* The module's lines since the mark or the last call */
const char *klog_take(void);
/* Turns the module's reasons for refusals on or off. Returns 0 or -errno. */
int klog_reasons(int on);

#endif
