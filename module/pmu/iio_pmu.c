// SPDX-License-Identifier: GPL-2.0
/* The iio_custom PMU: its boxes, and the source of each. */

#include <linux/slab.h>

#include "sched/account.h"
#include "aliases/aliases.h"
#include "iio_custom.h"
#include "iio_pmu.h"
#include "lender/find.h"
#include "counters/source.h"

static struct iio_custom_aliases *aliases;

static void add_boxes(struct iio_custom_die *die, unsigned int id, bool local)
{
	unsigned long boxes = iio_custom_machine.boxes[id];
	unsigned int n;

	for_each_set_bit(n, &boxes, IIO_CUSTOM_MAX_BOXES) {
		struct iio_custom_box *box = &die->boxes[die->nr_boxes++];

		box->id = n;
		box->die = id;
		box->source = local ? &iio_custom_direct : NULL;
		box->registers = &iio_custom_machine.registers[id][n];
		box->range = GENMASK_ULL(box->registers->width - 1, 0);
		die->nr_local += local;
	}
}

static struct iio_custom_die *create_die(struct iio_custom_pmu *pmu, unsigned int cpu)
{
	unsigned int id, own = iio_custom_die_of(cpu), count = 0;
	struct iio_custom_die *die;
	struct iio_custom_box *box;

	if (!iio_custom_machine.boxes[own])
		return ERR_PTR(-ENODEV);

	for (id = 0; id < IIO_CUSTOM_MAX_DIES; id++)
		count += hweight32(iio_custom_machine.boxes[id]);
	die = iio_custom_die_alloc(pmu, count);
	if (IS_ERR(die))
		return die;

	add_boxes(die, own, true);
	for (id = 0; id < IIO_CUSTOM_MAX_DIES; id++)
		if (id != own)
			add_boxes(die, id, false);

	for (box = die->boxes; box < die->boxes + die->nr_local; box++) {
		if (iio_custom_direct_probe(box, iio_custom_pick_cpu(cpu, -1))) {
			pr_warn("no IIO counters on die %u: MSR %#x of box %u cannot be read\n",
				own, box->registers->box_control, box->id);
			iio_custom_die_free(die);
			return ERR_PTR(-ENODEV);
		}
	}
	return die;
}

struct lending {
	struct iio_custom_die *die;
	unsigned int cpu;
};

static int borrow_box(struct pmu *lender, const char *unit, int id, void *data)
{
	struct lending *lending = data;
	struct iio_custom_die *die = lending->die;
	struct iio_custom_box *box;

	for (box = die->boxes; box < die->boxes + die->nr_local; box++) {
		if (box->id == id && iio_custom_lender_cpu(lender, lending->cpu) >= 0) {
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
static void choose_sources(struct iio_custom_die *die, unsigned int cpu)
{
	struct lending lending = { die, cpu };

	iio_custom_visit_lenders("iio", borrow_box, &lending);
}

static const struct iio_custom_pmu_ops ops = {
	.select		= iio_custom_iio_select,
	.read		= iio_custom_iio_event_read,
	.create_die	= create_die,
	.choose_sources	= choose_sources,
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
	pmu->pmu.attr_groups = iio_custom_iio_groups_create();
	if (!pmu->pmu.attr_groups)
		goto free_pmu;

	err = iio_custom_pmu_register(pmu, IIO_CUSTOM_PMU_NAME, parent);
	if (err)
		goto destroy_groups;

	aliases = iio_custom_aliases_publish(pmu->pmu.dev, "iio", NULL, NULL);
	if (!IS_ERR(aliases))
		return pmu;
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
	iio_custom_aliases_withdraw(aliases);
	iio_custom_pmu_unregister(pmu);
	iio_custom_iio_groups_destroy(pmu->pmu.attr_groups);
	kfree(pmu);
	iio_custom_machine_exit();
}
