// SPDX-License-Identifier: GPL-2.0

#include <linux/capability.h>
#include <linux/jiffies.h>
#include <linux/ratelimit.h>
#include <linux/sched.h>
#include <linux/spinlock.h>
#include <linux/string.h>

#include "refuse.h"

#define REASON_SIZE	160
/* perf tries an event on each die, and again with other flags. */
#define REPEAT_JIFFIES	(2 * HZ)

static DEFINE_SPINLOCK(reason_lock);	/* guards all below */
static const struct task_struct *refused_task;
static char reason[REASON_SIZE], logged[REASON_SIZE];
static unsigned long logged_at;

void iio_custom_note_refusal(const char *why, ...)
{
	va_list args;

	spin_lock(&reason_lock);
	va_start(args, why);
	vscnprintf(reason, sizeof(reason), why, args);
	va_end(args);
	refused_task = current;
	pr_debug("refused: %s\n", reason);
	spin_unlock(&reason_lock);
}

/* Puts the reason that this task has just noted in the ordinary log, if it is privileged. */
void iio_custom_log_refusal(void)
{
	static DEFINE_RATELIMIT_STATE(ten_a_minute, 60 * HZ, 10);

	if (!perfmon_capable())
		return;

	spin_lock(&reason_lock);
	ten_a_minute.flags |= RATELIMIT_MSG_ON_RELEASE;
	if (refused_task == current &&
	    (strcmp(reason, logged) || time_after(jiffies, logged_at + REPEAT_JIFFIES)) &&
	    __ratelimit(&ten_a_minute)) {
		pr_info("refused an event: %s\n", reason);
		strscpy(logged, reason, sizeof(logged));
		logged_at = jiffies;
	}
	refused_task = NULL;
	spin_unlock(&reason_lock);
}
