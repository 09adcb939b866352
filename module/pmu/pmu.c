// SPDX-License-Identifier: GPL-2.0
/* Registers a PMU with the perf core. */

#include <linux/module.h>

#include "sched/account.h"
#include "pmu.h"

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct iio_custom_pmu *pmu = to_iio_custom_pmu(dev_get_drvdata(dev));

	return sysfs_emit(buf, "%*pbl\n", cpumask_pr_args(&pmu->cpumask));
}
static DEVICE_ATTR_RO(cpumask);

static struct attribute *cpumask_attrs[] = { &dev_attr_cpumask.attr, NULL };

const struct attribute_group iio_custom_cpumask_group = { .attrs = cpumask_attrs };

/*
 * The core stops and starts only to throttle a sampling leader. The event's
 * time goes on meanwhile, so its count must too.
 */
static void event_start(struct perf_event *event, int flags)
{
	event->hw.state = 0;
}

static void event_stop(struct perf_event *event, int flags)
{
	event->hw.state = PERF_HES_STOPPED;
}

/* Freezing the boxes would stop their other users too. */
static void pmu_disable(struct pmu *pmu)
{
}

/* The caller has set @pmu's ops and attr_groups, and zeroed the rest. */
int iio_custom_pmu_register(struct iio_custom_pmu *pmu, const char *name, struct device *parent)
{
	int cpu, err;

	/*
	 * With no .scope and no PERF_EV_CAP_READ_ACTIVE_PKG, every callback
	 * runs on the die's CPU, where the kernel's allocator runs too.
	 */
	pmu->pmu = (struct pmu){
		.module		= THIS_MODULE,
		.attr_groups	= pmu->pmu.attr_groups,
		.task_ctx_nr	= perf_invalid_context,
		.capabilities	= PERF_PMU_CAP_NO_EXCLUDE | PERF_PMU_CAP_NO_INTERRUPT,
		.event_init	= iio_custom_event_init,
		.add		= iio_custom_event_add,
		.del		= iio_custom_event_del,
		.start		= event_start,
		.stop		= event_stop,
		.read		= pmu->ops->read,
		.pmu_disable	= pmu_disable,
		.pmu_enable	= iio_custom_pmu_enable,
		.start_txn	= iio_custom_start_txn,
		.commit_txn	= iio_custom_commit_txn,
		.cancel_txn	= iio_custom_cancel_txn,
	};
	iio_custom_set_pmu_parent(&pmu->pmu, parent);

	pmu->sched = alloc_percpu(struct iio_custom_sched);
	if (!pmu->sched)
		return -ENOMEM;
	for_each_possible_cpu(cpu)
		iio_custom_sched_init(per_cpu_ptr(pmu->sched, cpu));

	err = iio_custom_hotplug_add(pmu) ?: perf_pmu_register(&pmu->pmu, name, -1);
	if (err) {
		iio_custom_hotplug_remove(pmu);
		free_percpu(pmu->sched);
	}
	return err;
}

void iio_custom_pmu_unregister(struct iio_custom_pmu *pmu)
{
	perf_pmu_unregister(&pmu->pmu);
	iio_custom_hotplug_remove(pmu);
	free_percpu(pmu->sched);
}
