/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's tracepoints, which the debug kernel lacks. A failure ends the program. */
#ifndef SELFTESTS_TRACE_H
#define SELFTESTS_TRACE_H

/* Records @event, such as "printk/console", whenever it passes @filter. */
void trace_start(const char *event, const char *filter);
/* Returns how many of the records have both texts. */
int trace_stop(const char *event, const char *text, const char *other_text);

/* How many timers of @module expire on @cpu, or on any for -1, in the next @ms */
int timers_fired(const char *module, int cpu, unsigned int ms);

#endif
