// SPDX-License-Identifier: GPL-2.0
/* Keeps stacks/, ports/ and refused_ports/ in step with the map and with the PCI devices. */

#include <linux/mutex.h>
#include <linux/slab.h>

#include "files.h"
#include "occupancy.h"

struct directory {
	const char *name;
	const struct kobj_type *type;
	struct kobject *kobj;
	struct list_head listings;
};

enum { STACKS, PORTS, REFUSED_PORTS, DIRECTORIES };

/* Guards all below. A walk over the devices holds it throughout, so none leaves unnoticed. */
static DEFINE_MUTEX(listings_lock);
static struct kobject *pmu_kobj;	/* NULL while nothing is published */
static bool listings_changed;
static struct directory directories[DIRECTORIES] = {
	[STACKS]	= { "stacks",		&iio_custom_stack_type },
	[PORTS]		= { "ports",		&iio_custom_port_type },
	[REFUSED_PORTS]	= { "refused_ports",	&iio_custom_refused_port_type },
};

static bool same_place(struct iio_custom_port a, struct iio_custom_port b)
{
	return a.die == b.die && a.box == b.box && a.parts == b.parts;
}

static bool same_view(const struct iio_custom_view *a, const struct iio_custom_view *b)
{
	return same_place(a->places.in_force, b->places.in_force) &&
	       a->places.in_force.confidence == b->places.in_force.confidence &&
	       same_place(a->places.measured, b->places.measured) &&
	       iio_custom_same_bus(a->bus, b->bus) && a->kind == b->kind;
}

static struct iio_custom_listing *find_listing(struct directory *directory, const char *name)
{
	struct iio_custom_listing *listing;

	lockdep_assert_held(&listings_lock);
	list_for_each_entry(listing, &directory->listings, node)
		if (!strcmp(kobject_name(&listing->kobj), name))
			return listing;
	return NULL;
}

static int add_listing(struct directory *directory, const char *name,
		       const struct iio_custom_view *view)
{
	struct iio_custom_listing *listing = kzalloc_obj(*listing);
	int err;

	lockdep_assert_held(&listings_lock);
	if (!listing)
		return -ENOMEM;
	spin_lock_init(&listing->lock);
	listing->view = *view;

	err = kobject_init_and_add(&listing->kobj, directory->type, directory->kobj, "%s", name);
	if (err)
		kobject_put(&listing->kobj);
	else
		list_add(&listing->node, &directory->listings);
	return err;
}

static void remove_listing(struct iio_custom_listing *listing)
{
	lockdep_assert_held(&listings_lock);
	if (!listing)
		return;
	list_del(&listing->node);
	kobject_del(&listing->kobj);
	kobject_put(&listing->kobj);
	listings_changed = true;
}

static int update_listing(struct directory *directory, const char *name,
			  const struct iio_custom_view *view)
{
	struct iio_custom_listing *listing = find_listing(directory, name);
	const struct iio_custom_port *measured = &view->places.measured;

	if (listing && same_view(&listing->view, view))
		return 0;

	listings_changed = true;
	if (measured->parts && !same_place(*measured, view->places.in_force))
		pr_notice("stack_map= overrules the measured place of %s, %u.%u.%lu\n", name,
			  measured->die, measured->box, __ffs(measured->parts));
	if (!listing)
		return add_listing(directory, name, view);

	spin_lock(&listing->lock);
	listing->view = *view;
	spin_unlock(&listing->lock);
	return 0;
}

static int list_stack(unsigned int die, unsigned int box)
{
	struct iio_custom_stack stack = iio_custom_map_stack_of_box(die, box);
	struct iio_custom_view view = {
		.places.in_force	= { die, box, 0, stack.confidence },
		.bus			= stack.bus,
		.kind			= stack.kind,
	};
	char name[8];

	snprintf(name, sizeof(name), "%u.%u", die, box);
	return update_listing(&directories[STACKS], name, &view);
}

static void unlist_device(struct device *dev, const struct directory *except)
{
	unsigned int i;

	for (i = PORTS; i <= REFUSED_PORTS; i++)
		if (&directories[i] != except)
			remove_listing(find_listing(&directories[i], dev_name(dev)));
}

static int list_device(struct device *dev, void *unused)
{
	struct pci_dev *pdev = to_pci_dev(dev);
	struct iio_custom_view view = { iio_custom_map_places(pdev) };
	struct directory *directory = NULL;

	if (view.places.in_force.parts && !view.places.inherited)
		directory = &directories[PORTS];
	else if (!view.places.in_force.parts && iio_custom_is_root_port(pdev))
		directory = &directories[REFUSED_PORTS];

	unlist_device(dev, directory);
	return directory ? update_listing(directory, dev_name(dev), &view) : 0;
}

static int list_everything(void)
{
	unsigned int die, box;
	int err = 0;

	lockdep_assert_held(&listings_lock);
	iio_custom_occupancy_survey();
	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++)
		for (box = 0; box < IIO_CUSTOM_MAX_BOXES && !err; box++)
			if (iio_custom_box_exists(die, box))
				err = list_stack(die, box);
	return err ?: bus_for_each_dev(&pci_bus_type, NULL, NULL, list_device);
}

/* Call this after a change to the map. */
void iio_custom_topology_refresh(void)
{
	mutex_lock(&listings_lock);
	listings_changed = false;
	if (pmu_kobj && list_everything())
		pr_warn("cannot list every port in sysfs\n");
	if (listings_changed)
		kobject_uevent(pmu_kobj, KOBJ_CHANGE);
	mutex_unlock(&listings_lock);
}

static int listings_on_pci_change(struct notifier_block *block, unsigned long action, void *dev)
{
	bool arrives = action == BUS_NOTIFY_ADD_DEVICE || action == BUS_NOTIFY_BIND_DRIVER;

	if (!arrives && action != BUS_NOTIFY_REMOVED_DEVICE)
		return NOTIFY_DONE;

	mutex_lock(&listings_lock);
	if (pmu_kobj && arrives)
		iio_custom_occupancy_add(to_pci_dev(dev));
	else if (pmu_kobj)
		unlist_device(dev, NULL);
	if (pmu_kobj && action == BUS_NOTIFY_ADD_DEVICE && list_device(dev, NULL))
		pr_warn("cannot list port %s\n", dev_name(dev));
	mutex_unlock(&listings_lock);
	return NOTIFY_DONE;
}

static struct notifier_block listings_notifier = { .notifier_call = listings_on_pci_change };

static int create_directories(struct kobject *parent)
{
	struct directory *directory;

	lockdep_assert_held(&listings_lock);
	for (directory = directories; directory < directories + DIRECTORIES; directory++) {
		INIT_LIST_HEAD(&directory->listings);
		directory->kobj = kobject_create_and_add(directory->name, parent);
		if (!directory->kobj)
			return -ENOMEM;
	}
	pmu_kobj = parent;
	return 0;
}

/* Call iio_custom_topology_withdraw() even if this fails. */
int iio_custom_topology_publish(struct kobject *parent)
{
	int err;

	/* Not under the lock: this waits for running PCI notifiers. */
	err = bus_register_notifier(&pci_bus_type, &listings_notifier);
	if (err)
		return err;

	mutex_lock(&listings_lock);
	err = create_directories(parent) ?: list_everything();
	mutex_unlock(&listings_lock);
	return err;
}

void iio_custom_topology_withdraw(void)
{
	struct iio_custom_listing *listing, *next;
	unsigned int i;

	bus_unregister_notifier(&pci_bus_type, &listings_notifier);

	mutex_lock(&listings_lock);
	pmu_kobj = NULL;
	for (i = 0; i < DIRECTORIES && directories[i].kobj; i++) {
		list_for_each_entry_safe(listing, next, &directories[i].listings, node)
			remove_listing(listing);
		kobject_put(directories[i].kobj);
	}
	mutex_unlock(&listings_lock);
}
