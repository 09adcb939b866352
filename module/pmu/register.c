// SPDX-License-Identifier: GPL-2.0
/* Registers a PMU with the perf core. */

#include "callbacks.h"
#include "debugfs.h"
#include "hotplug.h"
#include "iio_custom.h"
#include "register.h"

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct iio_custom_pmu *pmu = to_iio_custom_pmu(dev_get_drvdata(dev));

	return sysfs_emit(buf, "%*pbl\n", cpumask_pr_args(&pmu->cpumask));
}
static DEVICE_ATTR_RO(cpumask);

static struct attribute *cpumask_attrs[] = { &dev_attr_cpumask.attr, NULL };

const struct attribute_group iio_custom_cpumask_group = { .attrs = cpumask_attrs };

static ssize_t named_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "config:%d\n", __builtin_ctzll(IIO_CUSTOM_NAMED));
}
static DEVICE_ATTR_RO(named);

static struct attribute *format_attrs[] = { &dev_attr_named.attr, NULL };

/* As an update, it joins the terms that the PMU has already. */
static const struct attribute_group format_group = { .name = "format", .attrs = format_attrs };
static const struct attribute_group *format_updates[] = { &format_group, NULL };

/* The caller has set @pmu's ops and attr_groups, and zeroed the rest. */
int iio_custom_pmu_register(struct iio_custom_pmu *pmu, const char *name, struct device *parent)
{
	int err;

	err = iio_custom_callbacks_init(pmu);
	if (err)
		return err;
	pmu->pmu.attr_update = format_updates;
	iio_custom_set_pmu_parent(&pmu->pmu, parent);

	err = iio_custom_hotplug_add(pmu);
	if (err)
		goto exit_callbacks;
	err = perf_pmu_register(&pmu->pmu, name, -1);
	if (err)
		goto remove_hotplug;
	iio_custom_debugfs_add(pmu);
	return 0;

remove_hotplug:
	iio_custom_hotplug_remove(pmu);
exit_callbacks:
	iio_custom_callbacks_exit(pmu);
	return err;
}

void iio_custom_pmu_unregister(struct iio_custom_pmu *pmu)
{
	iio_custom_debugfs_remove(pmu);
	perf_pmu_unregister(&pmu->pmu);
	iio_custom_hotplug_remove(pmu);
	iio_custom_callbacks_exit(pmu);
}
