// SPDX-License-Identifier: GPL-2.0
/* The stacks/ and ports/ directories of the PMU. */

#include <linux/mutex.h>
#include <linux/slab.h>

#include "topology.h"

/* One directory: a stack, or a port if it has parts */
struct place {
	struct kobject kobj;
	struct list_head node;
	struct iio_custom_port at;
};

static const char *const confidence_names[] = {
	[IIO_CUSTOM_UNKNOWN]		= "unknown",
	[IIO_CUSTOM_LIKELY]		= "likely",
	[IIO_CUSTOM_CONFIRMED]		= "confirmed",
	[IIO_CUSTOM_ADMINISTRATOR]	= "administrator",
};

static const char *const kind_names[] = {
	[IIO_CUSTOM_KIND_UNKNOWN]	= "unknown",
	[IIO_CUSTOM_PCIE]		= "pcie",
	[IIO_CUSTOM_DMI]		= "dmi",
	[IIO_CUSTOM_ACCELERATOR]	= "accelerator",
	[IIO_CUSTOM_LINK]		= "link",
};

static struct kobject *stacks_dir, *ports_dir;
static LIST_HEAD(places);
static DEFINE_MUTEX(places_lock);	/* ports come and go with their PCI devices */

static const struct iio_custom_port *where(struct kobject *kobj)
{
	return &container_of(kobj, struct place, kobj)->at;
}

static const struct iio_custom_root *root_of(struct kobject *kobj)
{
	return iio_custom_root_of_box(where(kobj)->die, where(kobj)->box);
}

static ssize_t die_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", where(kobj)->die);
}

static ssize_t box_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", where(kobj)->box);
}

static ssize_t part_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	unsigned long parts = where(kobj)->parts;

	return sysfs_emit(buf, "%*pbl\n", BITS_PER_LONG, &parts);
}

static ssize_t confidence_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", confidence_names[where(kobj)->confidence]);
}

static ssize_t root_bus_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	const struct iio_custom_root *root = root_of(kobj);

	if (!root)
		return sysfs_emit(buf, "unknown\n");
	return sysfs_emit(buf, "%04x:%02x\n", root->segment, root->bus);
}

static ssize_t kind_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	const struct iio_custom_root *root = root_of(kobj);

	return sysfs_emit(buf, "%s\n", kind_names[root ? root->kind : IIO_CUSTOM_KIND_UNKNOWN]);
}

static struct kobj_attribute die_attr = __ATTR_RO(die);
static struct kobj_attribute box_attr = __ATTR_RO(box);
static struct kobj_attribute part_attr = __ATTR_RO(part);
static struct kobj_attribute confidence_attr = __ATTR_RO(confidence);
static struct kobj_attribute root_bus_attr = __ATTR_RO(root_bus);
static struct kobj_attribute kind_attr = __ATTR_RO(kind);

static struct attribute *stack_attrs[] = {
	&die_attr.attr, &box_attr.attr, &root_bus_attr.attr, &kind_attr.attr,
	&confidence_attr.attr, NULL
};
ATTRIBUTE_GROUPS(stack);

static struct attribute *port_attrs[] = {
	&die_attr.attr, &box_attr.attr, &part_attr.attr, &confidence_attr.attr, NULL
};
ATTRIBUTE_GROUPS(port);

static void release_place(struct kobject *kobj)
{
	kfree(container_of(kobj, struct place, kobj));
}

static const struct kobj_type stack_type = {
	.release	= release_place,
	.sysfs_ops	= &kobj_sysfs_ops,
	.default_groups	= stack_groups,
};

static const struct kobj_type port_type = {
	.release	= release_place,
	.sysfs_ops	= &kobj_sysfs_ops,
	.default_groups	= port_groups,
};

static int add_place(const char *name, const struct iio_custom_port *at)
{
	struct place *place = kzalloc_obj(*place);
	int err;

	lockdep_assert_held(&places_lock);
	if (!place)
		return -ENOMEM;
	place->at = *at;

	err = kobject_init_and_add(&place->kobj, at->parts ? &port_type : &stack_type,
				   at->parts ? ports_dir : stacks_dir, "%s", name);
	if (err)
		kobject_put(&place->kobj);
	else
		list_add(&place->node, &places);
	return err;
}

static void remove_place(struct place *place)
{
	list_del(&place->node);
	kobject_del(&place->kobj);
	kobject_put(&place->kobj);
}

static int add_stacks(void)
{
	struct iio_custom_port at = {};
	char name[8];
	int err = 0;

	mutex_lock(&places_lock);
	for (at.die = 0; at.die < IIO_CUSTOM_MAX_DIES; at.die++) {
		for (at.box = 0; at.box < IIO_CUSTOM_MAX_BOXES && !err; at.box++) {
			struct iio_custom_root *root;

			if (!iio_custom_box_exists(at.die, at.box))
				continue;
			root = iio_custom_root_of_box(at.die, at.box);
			at.confidence = root ? root->confidence : IIO_CUSTOM_UNKNOWN;
			snprintf(name, sizeof(name), "%u.%u", at.die, at.box);
			err = add_place(name, &at);
		}
	}
	mutex_unlock(&places_lock);
	return err;
}

static int update_port(struct pci_dev *pdev, bool present)
{
	struct place *place, *listed = NULL;
	struct iio_custom_port at;
	int err = 0;

	if (!iio_custom_is_port(pdev, &at))
		return 0;

	mutex_lock(&places_lock);
	list_for_each_entry(place, &places, node)
		if (!strcmp(kobject_name(&place->kobj), pci_name(pdev)))
			listed = place;
	if (present && !listed)
		err = add_place(pci_name(pdev), &at);
	else if (!present && listed)
		remove_place(listed);
	mutex_unlock(&places_lock);
	return err;
}

static int on_pci_change(struct notifier_block *block, unsigned long action, void *dev)
{
	if (action == BUS_NOTIFY_ADD_DEVICE || action == BUS_NOTIFY_REMOVED_DEVICE)
		if (update_port(to_pci_dev(dev), action == BUS_NOTIFY_ADD_DEVICE))
			pr_warn("cannot list port %s\n", dev_name(dev));
	return NOTIFY_DONE;
}

static struct notifier_block pci_notifier = { .notifier_call = on_pci_change };

static int add_port(struct device *dev, void *unused)
{
	return update_port(to_pci_dev(dev), true);
}

/* Call iio_custom_topology_withdraw() even if this fails. */
int iio_custom_topology_publish(struct kobject *parent)
{
	stacks_dir = kobject_create_and_add("stacks", parent);
	ports_dir = kobject_create_and_add("ports", parent);
	if (!stacks_dir || !ports_dir)
		return -ENOMEM;

	return add_stacks() ?: bus_register_notifier(&pci_bus_type, &pci_notifier) ?:
	       bus_for_each_dev(&pci_bus_type, NULL, NULL, add_port);
}

void iio_custom_topology_withdraw(void)
{
	bus_unregister_notifier(&pci_bus_type, &pci_notifier);
	while (!list_empty(&places))
		remove_place(list_first_entry(&places, struct place, node));
	kobject_put(ports_dir);
	kobject_put(stacks_dir);
}
