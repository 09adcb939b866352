// SPDX-License-Identifier: GPL-2.0
/*
 * Creates our PMUs, and keeps them in step with intel_uncore.
 *
 * That driver may load at any time, and resets every box when it does. Once it
 * is live we hold a reference until we unload. A reference does not keep its
 * PCI boxes, which it frees when their device goes.
 */

#include <linux/module.h>
#include <linux/pci.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

#include "iio_custom.h"
#include "lender/find.h"
#include "lifecycle.h"
#include "measure/measure.h"
#include "pmu/hotplug.h"
#include "pmu/iio_pmu.h"
#include "pmu/unit_pmu.h"

#define DRIVER	"intel_uncore"

static DEFINE_MUTEX(lock);		/* guards all below; never taken by event_init() */
static bool ready;			/* the notifiers may act */
static struct platform_device *parent;
static struct iio_custom_pmu *iio_pmu;	/* NULL on a CPU without IIO */
static struct module *driver;
static LIST_HEAD(departures);		/* the unit PMUs are paused while there is one */

/* A PCI function that may be one of the driver's boxes, and is on its way out */
struct departure {
	struct list_head node;
	struct device *dev;
};

static void hold_driver(struct module *module)
{
	lockdep_assert_held(&lock);
	if (module->state == MODULE_STATE_LIVE && try_module_get(module))
		driver = module;
	iio_custom_allow_lenders(driver, driver);
}

/* The reference comes first: without it, the driver's PMUs could go while we look at them. */
static void find_driver(void)
{
	struct kobject *kobj = kset_find_obj(THIS_MODULE->mkobj.kobj.kset, DRIVER);
	struct module *module = kobj ? container_of(kobj, struct module_kobject, kobj)->mod : NULL;

	if (module)
		hold_driver(module);
	else
		iio_custom_allow_lenders(true, NULL);
	kobject_put(kobj);
}

static void follow_driver(struct module *module, unsigned long state)
{
	if (iio_pmu)
		iio_custom_pmu_pause(iio_pmu);
	if (state == MODULE_STATE_COMING) {
		iio_custom_allow_lenders(false, NULL);
		return;
	}

	/* GOING here means that it failed to load, and direct counting goes on. */
	hold_driver(module);
	if (iio_pmu)
		iio_custom_pmu_resume(iio_pmu);
	if (iio_custom_unit_pmus_create(&parent->dev))
		pr_warn("cannot create a PMU for every uncore unit\n");
}

static int lifecycle_module_event(struct notifier_block *block, unsigned long state, void *data)
{
	struct module *module = data;

	if (strcmp(module->name, DRIVER))
		return NOTIFY_DONE;

	mutex_lock(&lock);
	if (ready && !driver)
		follow_driver(module, state);
	mutex_unlock(&lock);
	return NOTIFY_DONE;
}

static void begin_departure(struct device *dev)
{
	/* The driver frees the box whatever we answer. */
	struct departure *departure = kzalloc(sizeof(*departure), GFP_KERNEL | __GFP_NOFAIL);

	departure->dev = dev;
	mutex_lock(&lock);
	list_add(&departure->node, &departures);
	iio_custom_unit_pmus_pause();
	mutex_unlock(&lock);
}

static void end_departure(struct device *dev)
{
	struct departure *departure;

	mutex_lock(&lock);
	list_for_each_entry(departure, &departures, node) {
		if (departure->dev != dev)
			continue;
		list_del(&departure->node);
		kfree(departure);
		if (list_empty(&departures))
			iio_custom_unit_pmus_resume();
		break;
	}
	mutex_unlock(&lock);
}

/*
 * The driver frees a box when it is unbound from its function. It also has boxes
 * in functions that it does not bind, such as Snow Ridge's root ports, and frees
 * those when they are removed. Nothing tells which box is where, so all units
 * stand back.
 */
static int lifecycle_pci_event(struct notifier_block *block, unsigned long action, void *data)
{
	struct device *dev = data;
	struct pci_dev *pdev = to_pci_dev(dev);

	if (pdev->vendor != PCI_VENDOR_ID_INTEL || !pci_is_root_bus(pdev->bus) || pdev->is_virtfn)
		return NOTIFY_DONE;

	switch (action) {
	case BUS_NOTIFY_UNBIND_DRIVER:
		if (!strcmp(dev->driver->mod_name ?: "", DRIVER))
			begin_departure(dev);
		break;
	case BUS_NOTIFY_DEL_DEVICE:
		begin_departure(dev);
		break;
	case BUS_NOTIFY_UNBOUND_DRIVER:
	case BUS_NOTIFY_REMOVED_DEVICE:
		end_departure(dev);
		break;
	}
	return NOTIFY_DONE;
}

static struct notifier_block module_notifier = { .notifier_call = lifecycle_module_event };

static struct notifier_block pci_notifier = {
	.notifier_call	= lifecycle_pci_event,
	.priority	= 1,		/* before the driver's own, which frees boxes */
};

static int create_pmus(void)
{
	struct iio_custom_pmu *pmu;
	int err;

	find_driver();
	pmu = iio_custom_iio_pmu_create(&parent->dev);
	if (IS_ERR(pmu))
		return PTR_ERR(pmu);
	iio_pmu = pmu;

	err = iio_custom_unit_pmus_create(&parent->dev);
	ready = !err;
	return err;
}

int iio_custom_lifecycle_init(void)
{
	int err;

	parent = platform_device_register_simple(IIO_CUSTOM_PMU_NAME, PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(parent))
		return PTR_ERR(parent);

	/* Before looking, so that no change is missed. */
	err = register_module_notifier(&module_notifier) ?:
	      bus_register_notifier(&pci_bus_type, &pci_notifier);
	if (!err) {
		mutex_lock(&lock);
		err = create_pmus();
		mutex_unlock(&lock);
	}
	/* Not under the lock: this waits for running PCI notifiers, and ours takes it. */
	if (!err && iio_pmu)
		err = iio_custom_measure_start(iio_pmu) ?:
		      iio_custom_topology_publish(&iio_pmu->pmu.dev->kobj);
	if (err)
		iio_custom_lifecycle_exit();
	return err;
}

void iio_custom_lifecycle_exit(void)
{
	struct departure *departure, *next;

	iio_custom_measure_stop();
	iio_custom_topology_withdraw();
	bus_unregister_notifier(&pci_bus_type, &pci_notifier);
	unregister_module_notifier(&module_notifier);
	list_for_each_entry_safe(departure, next, &departures, node)
		kfree(departure);
	iio_custom_unit_pmus_destroy();
	iio_custom_iio_pmu_destroy(iio_pmu);
	module_put(driver);
	platform_device_unregister(parent);
}
