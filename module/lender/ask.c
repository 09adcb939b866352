// SPDX-License-Identifier: GPL-2.0
/* The lender exports nothing, so a question is an event that is initialised and never added. */

#include <linux/spinlock.h>

#include "ask.h"
#include "common/refuse.h"

/* The lender's event_init() sleeps only for a group, so a spinlock will do. */
static struct perf_event question;
static DEFINE_SPINLOCK(question_lock);

/* Hands @inner, an event that the perf core never sees, to the lender's event_init(). */
int iio_custom_lender_init_event(struct pmu *lender, struct perf_event *inner, unsigned int cpu,
				 const struct iio_custom_setting *setting,
				 struct perf_event *leader)
{
	/* The lender sets the rest of hw, but these only for an event that has filters. */
	inner->hw.extra_reg = (struct hw_perf_event_extra){};
	inner->hw.branch_reg = (struct hw_perf_event_extra){};
	inner->attr.type = lender->type;
	inner->attr.config = setting->config;
	inner->attr.config1 = setting->config1;
	inner->attr.config2 = setting->config2;
	inner->pmu = lender;
	inner->pmu_private = NULL;
	inner->cpu = cpu;
	inner->group_leader = leader;
	return lender->event_init(inner);
}

/* The CPU on which the lender touches its box on @cpu's die; negative if there is no box. */
int iio_custom_lender_cpu(struct pmu *lender, unsigned int cpu)
{
	static const struct iio_custom_setting nothing;
	int owner;

	/* The lender finds the box before it judges the config, so any config will do. */
	spin_lock(&question_lock);
	iio_custom_lender_init_event(lender, &question, cpu, &nothing, &question);
	owner = question.pmu_private ? question.cpu : -ENODEV;
	spin_unlock(&question_lock);
	return owner;
}

static bool kept_all_bits(const struct hw_perf_event *hw, const struct iio_custom_setting *setting)
{
	return (setting->config == IIO_CUSTOM_FIXED_EVENT || !(setting->config & ~hw->config)) &&
	       !(setting->config1 & ~hw->extra_reg.config) &&
	       !(setting->config2 & ~hw->branch_reg.config);
}

/* Whether the lender would program all of @setting. It drops unknown bits silently. */
int iio_custom_lender_check(struct pmu *lender, unsigned int cpu,
			    const struct iio_custom_setting *setting)
{
	bool present, whole;

	spin_lock(&question_lock);
	whole = !iio_custom_lender_init_event(lender, &question, cpu, setting, &question) &&
		kept_all_bits(&question.hw, setting);
	present = question.pmu_private;
	spin_unlock(&question_lock);

	if (!present)
		return iio_custom_refuse(-ENODEV, "the kernel has lost a box of CPU %u's die", cpu);
	if (!whole)
		return iio_custom_refuse(-EINVAL, "%s cannot program all bits of %#llx/%#llx/%#llx",
					 lender->name, setting->config, setting->config1,
					 setting->config2);
	return 0;
}
