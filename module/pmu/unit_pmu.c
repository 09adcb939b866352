// SPDX-License-Identifier: GPL-2.0
/* A PMU for each of the kernel's other uncore units, summed over a die's boxes. */

#include <linux/cpu.h>
#include <linux/pci.h>
#include <linux/slab.h>

#include "aliases/aliases.h"
#include "common/names.h"
#include "common/refuse.h"
#include "counters/kinds.h"
#include "counters/source.h"
#include "hotplug.h"
#include "iio_custom.h"
#include "lender/find.h"
#include "register.h"
#include "sched/pass.h"
#include "unit_pmu.h"

#define ALL_BOXES	(-1)

struct unit_pmu {
	struct iio_custom_pmu pmu;
	struct list_head node;
	char unit[IIO_CUSTOM_UNIT_SIZE];
	int only_box;			/* for the events that Intel ties to one box */
	bool has_generic_lenders;
	u64 boxes;			/* of any die; changes like the dies */
	char name[IIO_CUSTOM_PMU_NAME_SIZE];
	const struct attribute_group *groups[4];
	struct iio_custom_aliases *aliases;
};

static LIST_HEAD(units);

static struct attribute *no_attrs[] = { NULL };
static const struct attribute_group events_group = { .name = "events", .attrs = no_attrs };

/* Such a lender would put the event on any counter, and most would count nothing. */
static int unit_check_constraint(struct iio_custom_pmu *pmu, u64 config)
{
	u8 event = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, config);

	if (event && container_of(pmu, struct unit_pmu, pmu)->has_generic_lenders &&
	    memchr(pmu->unit->constrained, event, sizeof(pmu->unit->constrained)))
		return iio_custom_refuse(-EINVAL, "the kernel does not know where %#x can count",
					 event);
	return 0;
}

static int unit_select_stacks(struct iio_custom_pmu *pmu, struct iio_custom_selection *selection)
{
	u64 stack_mask = selection->setting.config1;

	if (stack_mask & ~IIO_CUSTOM_STACK_MASK)
		return iio_custom_refuse(-EINVAL, "unknown config bits");
	if (!(stack_mask & READ_ONCE(container_of(pmu, struct unit_pmu, pmu)->boxes)))
		return iio_custom_refuse(-EINVAL, "stack_mask %#llx names no present stack",
					 stack_mask);
	selection->may_be_wildcard = false;
	selection->boxes = stack_mask;
	selection->setting.config1 = 0;
	return 0;
}

static int unit_select(struct iio_custom_pmu *pmu, const struct perf_event_attr *attr,
		       struct iio_custom_selection *selection)
{
	int err = 0;

	selection->may_be_wildcard = !(attr->config & IIO_CUSTOM_NAMED);
	selection->nice = attr->config & IIO_CUSTOM_NICE;
	selection->setting.config = attr->config & ~IIO_CUSTOM_FLAGS;
	selection->setting.config1 = attr->config1;

	/* The units that a platform lists have no use of their own for config2. */
	if (!pmu->unit) {
		selection->setting.config2 = attr->config2;
		return 0;
	}
	if (pmu->has_stacks && attr->config1)
		err = unit_select_stacks(pmu, selection);
	selection->plus.config = attr->config2;
	selection->plus.config1 = selection->setting.config1;
	return err ?: unit_check_constraint(pmu, attr->config) ?:
	       unit_check_constraint(pmu, attr->config2);
}

struct survey {
	struct unit_pmu *unit;
	unsigned int cpu;
	unsigned int count;
	struct iio_custom_die *die;	/* NULL while counting */
};

/* Box @id of @cpu's die, with a reference held; or NULL. The lender too goes by the NUMA node. */
static struct pci_dev *unit_find_function(const struct iio_custom_unit_functions *functions, int id,
					  unsigned int cpu)
{
	unsigned int devfn = PCI_DEVFN(functions->first_slot + id, functions->function);
	struct pci_dev *pdev = NULL;

	while ((pdev = pci_get_device(PCI_VENDOR_ID_INTEL, functions->device_id, pdev)))
		if (pdev->devfn == devfn &&
		    cpumask_intersects(cpumask_of_pcibus(pdev->bus), topology_die_cpumask(cpu)))
			break;
	return pdev;
}

static int unit_survey_box(struct pmu *lender, const char *unit, int id, void *data)
{
	struct survey *survey = data;
	const struct iio_custom_unit *known = survey->unit->pmu.unit;
	struct iio_custom_die *die = survey->die;
	struct pci_dev *function = NULL;

	if ((survey->unit->only_box != ALL_BOXES && survey->unit->only_box != id) ||
	    iio_custom_lender_cpu(lender, survey->cpu) < 0)
		return 0;
	if (known && known->functions) {
		function = unit_find_function(known->functions, id, survey->cpu);
		if (!function)
			return 0;
	}

	if (!die) {
		survey->count++;
	} else if (die->nr_boxes < survey->count) {
		struct iio_custom_box *box = &die->boxes[die->nr_boxes++];

		box->id = id;
		box->die = iio_custom_die_of(survey->cpu);
		box->bit = IIO_CUSTOM_BOX_BIT(id);
		box->kind = function ? &iio_custom_pci_box : &iio_custom_unit_box;
		box->source = function ? &iio_custom_reserved : &iio_custom_borrowed;
		box->lender = lender;
		box->function = pci_dev_get(function);
		box->control_offset = function ? known->functions->box_control : 0;
		WRITE_ONCE(survey->unit->boxes, survey->unit->boxes | box->bit);
	}
	pci_dev_put(function);
	return 0;
}

static struct iio_custom_die *unit_create_die(struct iio_custom_pmu *pmu, unsigned int cpu)
{
	struct survey survey = { container_of(pmu, struct unit_pmu, pmu), cpu };

	iio_custom_visit_lenders(survey.unit->unit, unit_survey_box, &survey);
	if (!survey.count)
		return NULL;

	survey.die = iio_custom_die_alloc(&pmu->pmu, survey.count);
	if (!IS_ERR(survey.die))
		iio_custom_visit_lenders(survey.unit->unit, unit_survey_box, &survey);
	return survey.die;
}

static const struct iio_custom_pmu_ops ops = {
	.select		= unit_select,
	.create_die	= unit_create_die,
	.may_be_mapped	= true,
};

/* The first and the last box: some units have a fixed counter on the first alone. */
static int unit_try_alias(void *context, u64 config, u64 config1)
{
	struct iio_custom_setting setting = { .config = config, .config1 = config1 };
	struct iio_custom_pmu *pmu = context;
	struct iio_custom_die *die;
	int err = -ENODEV;
	unsigned int cpu;

	cpus_read_lock();
	cpu = cpumask_first(&pmu->cpumask);
	die = cpu < nr_cpu_ids ? iio_custom_die_at(pmu, cpu) : NULL;
	if (die)
		err = unit_check_constraint(pmu, config) ?:
		      iio_custom_lender_check(die->boxes[0].lender, cpu, &setting) ?:
		      iio_custom_lender_check(die->boxes[die->nr_boxes - 1].lender, cpu, &setting);
	cpus_read_unlock();
	return err;
}

static const struct attribute_group *format_of(struct pmu *lender)
{
	const struct attribute_group **group;

	for (group = lender->attr_groups; group && *group; group++)
		if ((*group)->name && !strcmp((*group)->name, "format"))
			return *group;
	return NULL;
}

static int create_unit(struct pmu *lender, const char *stem, int only_box, const char *listed_as,
		       struct device *parent)
{
	struct iio_custom_aliases *aliases;
	struct unit_pmu *unit;
	int err;

	list_for_each_entry(unit, &units, node)
		if (unit->only_box == only_box && !strcmp(unit->unit, stem))
			return 0;

	unit = kzalloc_obj(*unit);
	if (!unit)
		return -ENOMEM;
	strscpy(unit->unit, stem, sizeof(unit->unit));
	unit->only_box = only_box;
	iio_custom_pmu_name(unit->name, listed_as);
	unit->groups[0] = &iio_custom_cpumask_group;
	unit->groups[1] = &events_group;
	unit->groups[2] = format_of(lender);
	unit->pmu.pmu.attr_groups = unit->groups;
	unit->pmu.ops = &ops;
	unit->pmu.unit = iio_custom_unit_named(stem);
	unit->pmu.has_stacks = unit->pmu.unit && unit->pmu.unit->is_per_stack;
	unit->has_generic_lenders = iio_custom_lender_is_generic(lender);

	err = iio_custom_pmu_register(&unit->pmu, unit->name, parent);
	if (err) {
		kfree(unit);
		return err;
	}

	/* From here on it may have events open, so it stays until the module goes. */
	list_add(&unit->node, &units);
	aliases = iio_custom_aliases_publish(unit->pmu.pmu.dev, listed_as, unit_try_alias,
					     &unit->pmu);
	if (!IS_ERR(aliases))
		unit->aliases = aliases;
	return PTR_ERR_OR_ZERO(aliases);
}

static int create_units_of(struct pmu *lender, const char *stem, int box, void *parent)
{
	char one_box[IIO_CUSTOM_UNIT_SIZE];
	int err;

	if (!strcmp(stem, IIO_CUSTOM_IIO_UNIT) || !iio_custom_aliases_wanted(stem))
		return 0;

	err = create_unit(lender, stem, ALL_BOXES, stem, parent);
	scnprintf(one_box, sizeof(one_box), "%s_%d", stem, box);
	if (!err && iio_custom_aliases_has_unit(one_box))
		err = create_unit(lender, stem, box, one_box, parent);
	return err;
}

/* On failure, the PMUs made so far remain. */
int iio_custom_unit_pmus_create(struct device *parent)
{
	return iio_custom_visit_lenders(NULL, create_units_of, parent);
}

void iio_custom_unit_pmus_destroy(void)
{
	struct unit_pmu *unit, *next;

	list_for_each_entry_safe(unit, next, &units, node) {
		list_del(&unit->node);
		iio_custom_aliases_withdraw(unit->aliases);
		iio_custom_pmu_unregister(&unit->pmu);
		kfree(unit);
	}
}

void iio_custom_unit_pmus_pause(void)
{
	struct unit_pmu *unit;

	list_for_each_entry(unit, &units, node)
		iio_custom_pmu_pause(&unit->pmu);
}

void iio_custom_unit_pmus_resume(void)
{
	struct unit_pmu *unit;

	list_for_each_entry(unit, &units, node)
		iio_custom_pmu_resume(&unit->pmu);
}
