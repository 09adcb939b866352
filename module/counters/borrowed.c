// SPDX-License-Identifier: GPL-2.0
/*
 * Counters borrowed from intel_uncore.
 *
 * That driver programs the same registers and never looks for another user, so
 * we hand private events to its own callbacks and let its allocator arbitrate.
 * perf_event_create_kernel_counter() cannot serve: it sleeps, and for a group
 * sibling it needs the context mutex that event_init() already holds.
 */

#include "refuse.h"
#include "source.h"

/* For questions to the lender. Its event_init() sleeps only for a group. */
static struct perf_event question;
static DEFINE_SPINLOCK(question_lock);

static int init_inner(struct pmu *lender, struct perf_event *inner, unsigned int cpu,
		      const struct iio_custom_setting *setting, struct perf_event *leader)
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

	/* It finds the box before it judges the config, which differs by unit. */
	spin_lock(&question_lock);
	init_inner(lender, &question, cpu, &nothing, &question);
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
	whole = !init_inner(lender, &question, cpu, setting, &question) &&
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

/* Whether @settings fit an empty box together, by the lender's own group check. */
int iio_custom_lender_check_group(struct pmu *lender, struct perf_event *event,
				  const struct iio_custom_setting **settings, unsigned int count,
				  struct perf_event **scratch)
{
	struct perf_event *leader = scratch[0];
	unsigned int i;

	/* Walking siblings asserts that the context is locked, as the real one is. */
	leader->ctx = event->group_leader->ctx;
	INIT_LIST_HEAD(&leader->sibling_list);

	for (i = 0; i < count; i++) {
		int err = init_inner(lender, scratch[i], event->cpu, settings[i], leader);

		if (err)
			return err;
		scratch[i]->state = PERF_EVENT_STATE_INACTIVE;
		if (i)
			list_add_tail(&scratch[i]->sibling_list, &leader->sibling_list);
	}
	return 0;
}

static int borrowed_take(struct iio_custom_box *box, struct perf_event *inner,
			 const struct iio_custom_setting *setting, int index, int flags)
{
	unsigned int cpu = smp_processor_id();
	struct pmu *lender = box->lender;
	int err;

	/* Each time anew: the lender may have freed or handed over the box since. */
	err = init_inner(lender, inner, cpu, setting, inner);
	if (err || inner->cpu != cpu)
		return -ENODEV;

	/* The lender lacks some of Intel's constraints, but keeps a counter that is free. */
	if (index >= 0)
		inner->hw.idx = index;
	err = lender->add(inner, flags);

	/*
	 * A box that was left frozen would read 0; guard.c sees to IIO boxes.
	 * We never call pmu_disable(), which would freeze the other users too.
	 */
	if (!err && flags & PERF_EF_START && !box->registers && !box->nr_running)
		lender->pmu_enable(lender);
	return err;
}

static void borrowed_release(struct iio_custom_box *box, struct perf_event *inner)
{
	box->lender->del(inner, 0);
}

const struct iio_custom_source iio_custom_borrowed = {
	.take		= borrowed_take,
	.release	= borrowed_release,
};
