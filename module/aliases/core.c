// SPDX-License-Identifier: GPL-2.0
/* Core events, which go into the directories of the kernel's own PMUs. */

#include <linux/cpu.h>
#include <linux/err.h>
#include <linux/gfp.h>
#include <linux/perf_event.h>

#include "internal.h"
#include "lender/find.h"

/* The codes, all with event 0, by which the kernel knows the fixed counters */
#define PSEUDO_REF_CYCLES	0x0300
#define PSEUDO_FIRST_OF_V5	0x0400

struct core_trial {
	const struct pmu *pmu;
	unsigned int cpu;
	/* The kernel does not know this CPU and drives it by the architecture's rules. */
	bool generic;
	bool generic_v5;
	/* The last event that opened. Holding it spares the kernel freeing its buffers. */
	struct perf_event *held;
	/* The bits of config1 that have been accepted with its config */
	u64 accepted;
};

static bool __init knows_fixed_counter(const struct core_trial *trial, u64 config)
{
	config &= INTEL_ARCH_EVENT_MASK;
	return !trial->generic || config == PSEUDO_REF_CYCLES ||
	       (trial->generic_v5 && config >= PSEUDO_FIRST_OF_V5);
}

/*
 * The format gives the width of config1, but not which events have a register
 * for it, nor which bits the kernel allows there. Opening one, disabled, tells.
 */
static int __init try_extra_register(struct core_trial *trial, u64 config, u64 config1)
{
	struct perf_event_attr attr = {
		.type		= trial->pmu->type,
		.size		= sizeof(attr),
		.config		= config,
		.config1	= config1,
		.disabled	= true,
	};
	struct perf_event *event;

	if (trial->held && trial->held->attr.config != config)
		trial->accepted = 0;
	if (!(config1 & ~trial->accepted))
		return 0;
	if (trial->cpu >= nr_cpu_ids)
		return -ENODEV;

	event = perf_event_create_kernel_counter(&attr, trial->cpu, NULL, NULL, NULL);
	if (IS_ERR(event))
		return PTR_ERR(event);
	if (trial->held)
		perf_event_release_kernel(trial->held);
	trial->held = event;
	if (!event->hw.extra_reg.reg)
		return -EOPNOTSUPP;
	trial->accepted |= config1;
	return 0;
}

static int __init try_core_event(void *context, u64 config, u64 config1)
{
	if (!(config & ARCH_PERFMON_EVENTSEL_EVENT) && !knows_fixed_counter(context, config))
		return -EOPNOTSUPP;
	return config1 ? try_extra_register(context, config, config1) : 0;
}

static int __init prepare_trial(struct core_trial *trial, struct device *dev)
{
	char *page = (char *)get_zeroed_page(GFP_KERNEL);

	if (!page)
		return -ENOMEM;
	trial->pmu = dev_get_drvdata(dev);

	/* Only the PMUs of a hybrid CPU have a list of CPUs. */
	trial->cpu = cpumask_first(cpu_online_mask);
	if (!iio_custom_read_file(dev, NULL, "cpus", page)) {
		page[strcspn(page, ",-")] = '\0';
		if (kstrtouint(page, 10, &trial->cpu))
			trial->cpu = nr_cpu_ids;
	}

	if (!iio_custom_read_file(dev, "caps", "pmu_name", page)) {
		trial->generic = str_has_prefix(page, "generic_arch");
		trial->generic_v5 = str_has_prefix(page, "generic_arch_v5");
	}
	free_page((unsigned long)page);
	return 0;
}

int __init iio_custom_publish_core(struct iio_custom_event_list *list)
{
	struct device *dev = iio_custom_pmu_device(list->name);
	struct core_trial trial = { };
	int err;

	if (!dev)
		return 0;
	/* With the CPU of the trials offline, the events that need one would be left out. */
	cpus_read_lock();
	err = prepare_trial(&trial, dev) ?:
	      PTR_ERR_OR_ZERO(iio_custom_publish_list(list, dev, try_core_event, &trial));
	if (trial.held)
		perf_event_release_kernel(trial.held);
	cpus_read_unlock();
	put_device(dev);
	return err;
}
