// SPDX-License-Identifier: GPL-2.0
/* The iio_custom PMU: its boxes, and the source of each. */

#include <linux/slab.h>

#include "aliases/aliases.h"
#include "common/names.h"
#include "counters/kinds.h"
#include "counters/source.h"
#include "hotplug.h"
#include "iio_custom.h"
#include "iio_pmu.h"
#include "iio_select.h"
#include "iio_sysfs.h"
#include "lender/find.h"
#include "register.h"
#include "sched/pass.h"
#include "topology/machine.h"
#include "topology/occupancy.h"
#include "wildcard.h"

static struct iio_custom_aliases *aliases;

/* Fails if a box that the tables promise is not there. */
static int iio_add_box(struct iio_custom_die *die, unsigned int cpu, unsigned int id)
{
	struct iio_custom_box *box = &die->boxes[die->nr_boxes++];
	u64 value;

	box->id = id;
	box->die = iio_custom_die_of(cpu);
	box->bit = IIO_CUSTOM_BOX_BIT(id);
	box->kind = &iio_custom_iio_box;
	box->source = &iio_custom_direct;
	box->occupancy = &iio_custom_occupancy[box->die][id];
	box->layout = iio_custom_layout();
	box->constraints = iio_custom_machine.platform->constraints;
	box->registers = &iio_custom_machine.registers[box->die][id];
	box->range = GENMASK_ULL(box->registers->width - 1, 0);

	if (!rdmsrq_safe_on_cpu(cpu, box->registers->box_control, &value))
		return 0;
	pr_warn("no IIO counters on die %u: MSR %#x of box %u cannot be read\n", box->die,
		box->registers->box_control, id);
	return -ENODEV;
}

/* The free-running counters go by the register slot of @stack, its programmable box. */
static void iio_add_free_box(struct iio_custom_die *die, unsigned int cpu,
			     const struct iio_custom_box *stack)
{
	const struct iio_custom_free_running *registers = iio_custom_machine.platform->free_running;
	struct iio_custom_box *box = &die->boxes[die->nr_boxes++];
	int slot = iio_custom_slot_of(stack->die, stack->id);
	u64 value;

	box->id = stack->id;
	box->die = stack->die;
	box->bit = stack->bit << IIO_CUSTOM_FREE_BOXES;
	box->kind = &iio_custom_free_box;
	box->source = &iio_custom_always_running;
	box->occupancy = stack->occupancy;
	box->layout = stack->layout;
	box->range = GENMASK_ULL(registers->width - 1, 0);
	box->free_running = registers;
	box->first_free_msr = registers->msrs ? registers->msrs[slot] :
						registers->first_msr + slot * registers->per_slot;

	if (slot < 0 || rdmsrq_safe_on_cpu(cpu, box->first_free_msr, &value))
		iio_custom_iio_refuse_free_running();
}

static struct iio_custom_die *iio_create_die(struct iio_custom_pmu *pmu, unsigned int cpu)
{
	unsigned long boxes = iio_custom_machine.boxes[iio_custom_die_of(cpu)];
	unsigned int id, nr_stacks = hweight_long(boxes);
	struct iio_custom_die *die;

	if (!boxes)
		return ERR_PTR(-ENODEV);
	die = iio_custom_die_alloc(&pmu->pmu, 2 * nr_stacks);
	if (IS_ERR(die))
		return die;

	cpu = iio_custom_pick_cpu(cpu, -1);
	for_each_set_bit(id, &boxes, IIO_CUSTOM_MAX_BOXES) {
		if (iio_add_box(die, cpu, id)) {
			iio_custom_die_free(die);
			return ERR_PTR(-ENODEV);
		}
	}
	for (id = 0; id < nr_stacks; id++)
		iio_add_free_box(die, cpu, &die->boxes[id]);
	return die;
}

struct lending {
	struct iio_custom_die *die;
	unsigned int cpu;
};

static int iio_borrow_box(struct pmu *lender, const char *unit, int id, void *data)
{
	struct lending *lending = data;
	struct iio_custom_die *die = lending->die;
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, die) {
		if (box->bit == IIO_CUSTOM_BOX_BIT(id) &&
		    iio_custom_lender_cpu(lender, lending->cpu) >= 0) {
			WRITE_ONCE(box->lender, lender);
			box->source = &iio_custom_borrowed;
		}
	}
	return 0;
}

/*
 * Box by box: Linux 6.1 assumes that every die has the boxes of the first, and
 * on the Granite Rapids family has no "iio" unit at all. We never go back to
 * direct, as the lender cannot be unloaded.
 */
static void iio_choose_sources(struct iio_custom_die *die, unsigned int cpu)
{
	struct lending lending = { die, cpu };

	iio_custom_visit_lenders(IIO_CUSTOM_IIO_UNIT, iio_borrow_box, &lending);
}

static const struct iio_custom_pmu_ops ops = {
	.select		= iio_custom_iio_select,
	.create_die	= iio_create_die,
	.choose_sources	= iio_choose_sources,
};

/* Returns NULL, with the reason logged, on a machine without usable IIO counters. */
struct iio_custom_pmu *iio_custom_iio_pmu_create(struct device *parent)
{
	struct iio_custom_pmu *pmu;
	int err;

	err = iio_custom_machine_init();
	if (err)
		goto fail;

	err = -ENOMEM;
	pmu = kzalloc_obj(*pmu);
	if (!pmu)
		goto exit_machine;
	pmu->ops = &ops;
	pmu->has_stacks = true;
	pmu->pmu.attr_groups = iio_custom_iio_groups_create();
	if (!pmu->pmu.attr_groups)
		goto free_pmu;

	err = iio_custom_pmu_register(pmu, IIO_CUSTOM_PMU_NAME, parent);
	if (err)
		goto destroy_groups;

	aliases = iio_custom_aliases_publish(pmu->pmu.dev, IIO_CUSTOM_IIO_UNIT, NULL, NULL);
	if (!IS_ERR(aliases)) {
		iio_custom_wildcard_set_iio(pmu);
		return pmu;
	}
	err = PTR_ERR(aliases);

	iio_custom_pmu_unregister(pmu);
destroy_groups:
	iio_custom_iio_groups_destroy(pmu->pmu.attr_groups);
free_pmu:
	kfree(pmu);
exit_machine:
	iio_custom_machine_exit();
fail:
	return err == -ENODEV ? NULL : ERR_PTR(err);
}

void iio_custom_iio_pmu_destroy(struct iio_custom_pmu *pmu)
{
	if (!pmu)
		return;
	iio_custom_wildcard_set_iio(NULL);
	iio_custom_aliases_withdraw(aliases);
	iio_custom_pmu_unregister(pmu);
	iio_custom_iio_groups_destroy(pmu->pmu.attr_groups);
	kfree(pmu);
	iio_custom_machine_exit();
}
