// SPDX-License-Identifier: GPL-2.0
/* Decides when a port is measured: at load, when a device appears, and again after a failure. */

#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "locate.h"
#include "measure.h"
#include "topology/map.h"

static bool measure = true;
module_param(measure, bool, 0444);
MODULE_PARM_DESC(measure, "Measure which counter sees each root port (default: yes)");

/* A root port that has a device below it and no measurement */
struct pending_port {
	struct list_head node;
	struct pci_dev *port;		/* leaves the list before it is deleted */
	unsigned long due;		/* in jiffies, as is the next */
	unsigned long delay;
	bool on_any_die;		/* a search of its own die has found nothing */
};

/* Each failure doubles the delay, within bounds that rise with the cost of a try. */
struct back_off {
	unsigned long shortest;
	unsigned long longest;
};

static const struct back_off when_unusable	= { HZ / 20,	16 * HZ };
static const struct back_off when_busy		= { HZ,		64 * HZ };
static const struct back_off when_unclear	= { HZ,		3600 * HZ };

static void measure_work_fn(struct work_struct *work);

static struct workqueue_struct *measure_queue;
static DECLARE_DELAYED_WORK(measure_work, measure_work_fn);

/* Guards the two below. It is held while measuring, so a port cannot be deleted meanwhile. */
static DEFINE_MUTEX(pending_lock);
static struct iio_custom_pmu *measured_pmu;	/* NULL: no port may become pending */
static LIST_HEAD(pending_ports);

static struct pending_port *find_pending(struct pci_dev *port)
{
	struct pending_port *pending;

	lockdep_assert_held(&pending_lock);
	list_for_each_entry(pending, &pending_ports, node)
		if (pending->port == port)
			return pending;
	return NULL;
}

static void drop_pending(struct pending_port *pending)
{
	lockdep_assert_held(&pending_lock);
	if (!pending)
		return;
	list_del(&pending->node);
	kfree(pending);
}

/* Makes the root port right above @dev due now, unless it has been measured. */
static int add_pending_above(struct device *dev, void *unused)
{
	struct pci_dev *pdev = to_pci_dev(dev), *port = pdev->bus->self;
	struct pending_port *pending;

	lockdep_assert_held(&pending_lock);
	if (!measured_pmu || pdev->is_virtfn || !port || !iio_custom_is_root_port(port) ||
	    !iio_custom_map_wants_measurement(port))
		return 0;

	pending = find_pending(port);
	if (!pending) {
		pending = kzalloc_obj(*pending);
		if (!pending)
			return -ENOMEM;
		pending->port = port;
		list_add_tail(&pending->node, &pending_ports);
	}
	pending->due = jiffies;
	pending->delay = 0;
	return 0;
}

static void postpone_pending(struct pending_port *pending, int err)
{
	const struct back_off *bounds = err == -ENODATA ? &when_unclear :
					err == -EBUSY ? &when_busy : &when_unusable;

	pending->on_any_die |= err == -ENODATA;
	pending->delay = clamp(2 * pending->delay, bounds->shortest, bounds->longest);
	pending->due = jiffies + pending->delay;
	pr_debug("cannot measure %s (%pe); next try in %u ms\n", pci_name(pending->port),
		 ERR_PTR(err), jiffies_to_msecs(pending->delay));
}

/* Returns whether the map has changed. */
static bool measure_pending(struct pending_port *pending)
{
	struct iio_custom_port place;
	int err;

	if (!iio_custom_map_wants_measurement(pending->port)) {
		drop_pending(pending);
		return false;
	}
	err = iio_custom_locate(measured_pmu, pending->port, pending->on_any_die, &place) ?:
	      iio_custom_map_add_measurement(pending->port, place);

	/* A port may only seem empty: a device is announced before its parent lists it. */
	if (!err || (err == -ENODEV && pending->delay >= when_unusable.longest))
		drop_pending(pending);
	else
		postpone_pending(pending, err);
	return !err;
}

/* With no port pending, no timer runs. */
static void schedule_next_measurement(void)
{
	struct pending_port *pending;
	long delay = LONG_MAX;

	lockdep_assert_held(&pending_lock);
	list_for_each_entry(pending, &pending_ports, node)
		delay = min_t(long, delay, pending->due - jiffies);
	if (!list_empty(&pending_ports))
		mod_delayed_work(measure_queue, &measure_work, max(delay, 0L));
}

static void measure_due_ports(void)
{
	struct pending_port *pending, *next;
	bool changed = false;

	lockdep_assert_held(&pending_lock);
	list_for_each_entry_safe(pending, next, &pending_ports, node) {
		if (time_after_eq(jiffies, pending->due))
			changed |= measure_pending(pending);
		cond_resched();
	}
	if (changed)
		iio_custom_topology_refresh();
	schedule_next_measurement();
}

static void measure_work_fn(struct work_struct *work)
{
	mutex_lock(&pending_lock);
	measure_due_ports();
	mutex_unlock(&pending_lock);
}

static int measure_on_pci_change(struct notifier_block *block, unsigned long action, void *dev)
{
	if (action != BUS_NOTIFY_ADD_DEVICE && action != BUS_NOTIFY_DEL_DEVICE)
		return NOTIFY_DONE;

	mutex_lock(&pending_lock);
	if (action == BUS_NOTIFY_DEL_DEVICE)
		drop_pending(find_pending(to_pci_dev(dev)));
	else if (add_pending_above(dev, NULL))
		pr_warn("cannot measure the port of %s\n", dev_name(dev));
	schedule_next_measurement();
	mutex_unlock(&pending_lock);
	return NOTIFY_DONE;
}

static struct notifier_block measure_notifier = { .notifier_call = measure_on_pci_change };

/* Tries every port once before it returns. Call iio_custom_measure_stop() even if this fails. */
int iio_custom_measure_start(struct iio_custom_pmu *pmu)
{
	int err;

	if (!measure)
		return 0;

	/* Unbound work keeps off isolated CPUs, and freezable work off a suspending machine. */
	measure_queue = alloc_ordered_workqueue("iio_custom", WQ_FREEZABLE);
	if (!measure_queue)
		return -ENOMEM;

	err = bus_register_notifier(&pci_bus_type, &measure_notifier);
	if (err)
		return err;

	mutex_lock(&pending_lock);
	measured_pmu = pmu;
	err = bus_for_each_dev(&pci_bus_type, NULL, NULL, add_pending_above);
	if (!err)
		measure_due_ports();
	mutex_unlock(&pending_lock);
	return err;
}

void iio_custom_measure_stop(void)
{
	if (!measure_queue)
		return;

	/* The list is emptied first, as only the notifier keeps its ports valid. */
	mutex_lock(&pending_lock);
	measured_pmu = NULL;
	while (!list_empty(&pending_ports))
		drop_pending(list_first_entry(&pending_ports, struct pending_port, node));
	mutex_unlock(&pending_lock);

	bus_unregister_notifier(&pci_bus_type, &measure_notifier);
	cancel_delayed_work_sync(&measure_work);
	destroy_workqueue(measure_queue);
}
