// SPDX-License-Identifier: GPL-2.0
/* The sysfs files that describe a stack or a port. */

#include <linux/slab.h>

#include "files.h"

static const char *const confidence_names[] = {
	[IIO_CUSTOM_UNKNOWN]		= "unknown",
	[IIO_CUSTOM_LIKELY]		= "likely",
	[IIO_CUSTOM_CONFIRMED]		= "confirmed",
	[IIO_CUSTOM_MEASURED]		= "measured",
	[IIO_CUSTOM_ADMINISTRATOR]	= "administrator",
};

static const char *const kind_names[] = {
	[IIO_CUSTOM_KIND_UNKNOWN]	= "unknown",
	[IIO_CUSTOM_PCIE]		= "pcie",
	[IIO_CUSTOM_DMI]		= "dmi",
	[IIO_CUSTOM_ACCELERATOR]	= "accelerator",
	[IIO_CUSTOM_LINK]		= "link",
};

static struct iio_custom_view listed_view(struct kobject *kobj)
{
	struct iio_custom_listing *listing = container_of(kobj, struct iio_custom_listing, kobj);
	struct iio_custom_view view;

	spin_lock(&listing->lock);
	view = listing->view;
	spin_unlock(&listing->lock);
	return view;
}

static struct iio_custom_port listed_place(struct kobject *kobj)
{
	return listed_view(kobj).places.in_force;
}

static ssize_t die_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", listed_place(kobj).die);
}

static ssize_t box_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%u\n", listed_place(kobj).box);
}

static ssize_t part_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	unsigned long parts = listed_place(kobj).parts;

	return sysfs_emit(buf, "%*pbl\n", BITS_PER_LONG, &parts);
}

static ssize_t confidence_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", confidence_names[listed_place(kobj).confidence]);
}

static ssize_t emit_place(char *buf, struct iio_custom_port place)
{
	unsigned long parts = place.parts;

	if (!parts)
		return sysfs_emit(buf, "unknown\n");
	return sysfs_emit(buf, "%u.%u.%*pbl\n", place.die, place.box, BITS_PER_LONG, &parts);
}

static ssize_t table_place_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return emit_place(buf, listed_view(kobj).places.table);
}

static ssize_t measured_place_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return emit_place(buf, listed_view(kobj).places.measured);
}

static ssize_t root_bus_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct iio_custom_view view = listed_view(kobj);

	if (!view.places.in_force.confidence)
		return sysfs_emit(buf, "unknown\n");
	return sysfs_emit(buf, "%04x:%02x\n", view.bus.segment, view.bus.number);
}

static ssize_t kind_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", kind_names[listed_view(kobj).kind]);
}

static ssize_t slot_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	struct iio_custom_port place = listed_place(kobj);
	int slot = iio_custom_slot_of(place.die, place.box);

	return slot < 0 ? sysfs_emit(buf, "unknown\n") : sysfs_emit(buf, "%d\n", slot);
}

/* Returns nr_cpu_ids if the die has no CPU online. */
static unsigned int first_cpu_of_die(unsigned int die)
{
	unsigned int cpu;

	for_each_online_cpu(cpu)
		if (iio_custom_die_of(cpu) == die)
			return cpu;
	return nr_cpu_ids;
}

static ssize_t socket_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	unsigned int die = listed_place(kobj).die, cpu = first_cpu_of_die(die);

	/* The hardware numbers its dies package by package. */
	if (cpu >= nr_cpu_ids)
		return sysfs_emit(buf, "%u\n", die / topology_max_dies_per_package());
	return sysfs_emit(buf, "%d\n", topology_physical_package_id(cpu));
}

static ssize_t cpus_show(struct kobject *kobj, struct kobj_attribute *attr, char *buf)
{
	unsigned int cpu = first_cpu_of_die(listed_place(kobj).die);

	if (cpu >= nr_cpu_ids)
		return sysfs_emit(buf, "\n");
	return sysfs_emit(buf, "%*pbl\n", cpumask_pr_args(topology_die_cpumask(cpu)));
}

static struct kobj_attribute die_attr = __ATTR_RO(die);
static struct kobj_attribute box_attr = __ATTR_RO(box);
static struct kobj_attribute part_attr = __ATTR_RO(part);
static struct kobj_attribute confidence_attr = __ATTR_RO(confidence);
static struct kobj_attribute table_place_attr = __ATTR_RO(table_place);
static struct kobj_attribute measured_place_attr = __ATTR_RO(measured_place);
static struct kobj_attribute root_bus_attr = __ATTR_RO(root_bus);
static struct kobj_attribute kind_attr = __ATTR_RO(kind);
static struct kobj_attribute slot_attr = __ATTR_RO(slot);
static struct kobj_attribute socket_attr = __ATTR_RO(socket);
static struct kobj_attribute cpus_attr = __ATTR_RO(cpus);

static struct attribute *stack_attrs[] = {
	&die_attr.attr, &box_attr.attr, &root_bus_attr.attr, &kind_attr.attr,
	&confidence_attr.attr, &slot_attr.attr, &socket_attr.attr, &cpus_attr.attr, NULL
};
ATTRIBUTE_GROUPS(stack);

static struct attribute *port_attrs[] = {
	&die_attr.attr, &box_attr.attr, &part_attr.attr, &confidence_attr.attr,
	&table_place_attr.attr, &measured_place_attr.attr, NULL
};
ATTRIBUTE_GROUPS(port);

static struct attribute *refused_port_attrs[] = {
	&table_place_attr.attr, &measured_place_attr.attr, NULL
};
ATTRIBUTE_GROUPS(refused_port);

static void release_listing(struct kobject *kobj)
{
	kfree(container_of(kobj, struct iio_custom_listing, kobj));
}

#define LISTING_TYPE(groups) \
	{ .release = release_listing, .sysfs_ops = &kobj_sysfs_ops, .default_groups = (groups) }

const struct kobj_type iio_custom_stack_type = LISTING_TYPE(stack_groups);
const struct kobj_type iio_custom_port_type = LISTING_TYPE(port_groups);
const struct kobj_type iio_custom_refused_port_type = LISTING_TYPE(refused_port_groups);
