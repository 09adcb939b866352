// SPDX-License-Identifier: GPL-2.0
/* PCIe traffic counters of Intel Xeons, and Intel's event names as sysfs aliases. */

#include <linux/module.h>

#include "aliases/aliases.h"
#include "counters/guard.h"
#include "lender/find.h"
#include "lifecycle.h"
#include "pmu/debugfs.h"
#include "pmu/hotplug.h"

static int __init iio_custom_init(void)
{
	int err;

	err = iio_custom_lenders_init();
	if (err)
		return err;
	err = iio_custom_aliases_init(iio_custom_debugfs_init());
	if (err)
		goto exit_debugfs;
	err = iio_custom_hotplug_init();
	if (err)
		goto exit_aliases;
	err = iio_custom_lifecycle_init();
	if (!err)
		return 0;

	iio_custom_hotplug_exit();
exit_aliases:
	iio_custom_aliases_exit();
exit_debugfs:
	iio_custom_debugfs_exit();
	return err;
}

static void __exit iio_custom_exit(void)
{
	iio_custom_lifecycle_exit();
	iio_custom_guard_exit();
	iio_custom_hotplug_exit();
	iio_custom_aliases_exit();
	iio_custom_debugfs_exit();
}

module_init(iio_custom_init);
module_exit(iio_custom_exit);

MODULE_DESCRIPTION("Intel Xeon IIO (PCIe) PMU and Intel event aliases");
MODULE_LICENSE("GPL");
MODULE_VERSION(IIO_CUSTOM_VERSION);
MODULE_SOFTDEP("pre: intel_uncore");
