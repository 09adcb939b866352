// SPDX-License-Identifier: GPL-2.0
/* Puts together the root buses, the boxes and the platform's map between them. */

#include <linux/cpu.h>

#include "map.h"
#include "survey_steps.h"

/* The boxes of every CPU that has no discovery table */
#define FIXED_COUNTER_OFFSET	1
#define FIXED_CONTROL_OFFSET	8
#define FIXED_WIDTH		48

#define NO_TABLE	"bdf= needs a measurement or stack_map= there"

static struct iio_custom_machine *const machine = &iio_custom_machine;

static int find_online_dies(unsigned long *dies)
{
	unsigned int cpu;
	int err = 0;

	cpus_read_lock();
	for_each_online_cpu(cpu) {
		if (iio_custom_die_of(cpu) < IIO_CUSTOM_MAX_DIES)
			*dies |= BIT(iio_custom_die_of(cpu));
		else
			err = -ENODEV;
	}
	cpus_read_unlock();

	if (err)
		pr_warn("no IIO PMU: more than %d dies\n", IIO_CUSTOM_MAX_DIES);
	return err;
}

static int add_fixed_boxes(unsigned long dies)
{
	const u32 *base = machine->platform->boxes;
	unsigned int die, box;
	int err = 0;

	for (box = 0; base[box]; box++) {
		struct iio_custom_box_registers registers = {
			.box_control	= base[box],
			.counter	= base[box] + FIXED_COUNTER_OFFSET,
			.control	= base[box] + FIXED_CONTROL_OFFSET,
			.width		= FIXED_WIDTH,
		};

		for_each_set_bit(die, &dies, IIO_CUSTOM_MAX_DIES)
			err = err ?: iio_custom_box_add(die, box, &registers);
	}
	return err;
}

static u32 boxes_in_slots(unsigned int die, u32 slots)
{
	unsigned long present = machine->boxes[die];
	unsigned int box;
	u32 boxes = 0;

	for_each_set_bit(box, &present, IIO_CUSTOM_MAX_BOXES) {
		int slot = iio_custom_slot_of(die, box);

		if (slot >= 0 && slots & BIT(slot))
			boxes |= BIT(box);
	}
	return boxes;
}

static void map_root_to_box(struct iio_custom_root *root)
{
	const struct iio_custom_stack_rule *rule = machine->platform->stacks;
	u32 candidates;

	while (rule->id != root->stack_id)
		rule++;
	root->kind = rule->kind;
	if (!root->confidence)
		return;

	candidates = boxes_in_slots(root->die, rule->slots);
	if (hweight32(candidates) == 1) {
		root->box = __ffs(candidates);
		root->confidence = rule->confidence;
		return;
	}
	root->confidence = IIO_CUSTOM_UNKNOWN;
	pr_notice("bus %04x:%02x fits %u boxes of die %u; %s\n",
		  root->bus.segment, root->bus.number, hweight32(candidates), root->die, NO_TABLE);
}

static unsigned long dies_with_roots(void)
{
	struct iio_custom_root *root;
	unsigned long dies = 0;

	iio_custom_for_each_root(root)
		dies |= BIT(root->die);
	return dies;
}

static int find_boxes(unsigned long dies)
{
	unsigned int die;
	int err;

	/* A die whose CPUs are all offline shows only in its buses. */
	if (machine->platform->boxes)
		return add_fixed_boxes(dies | dies_with_roots());

	err = iio_custom_discover_boxes();
	if (err)
		return err;

	/* A total over the other dies would look whole. */
	for_each_set_bit(die, &dies, IIO_CUSTOM_MAX_DIES) {
		if (!machine->boxes[die]) {
			pr_warn("no IIO PMU: no discovery table lists an IIO box for die %u\n",
				die);
			return -ENODEV;
		}
	}
	return 0;
}

static int survey_machine(void)
{
	unsigned long online = 0, unmapped;
	struct iio_custom_root *root;
	unsigned int die;
	int err;

	err = find_online_dies(&online) ?: iio_custom_find_root_buses() ?: find_boxes(online);
	if (err)
		return err;

	iio_custom_for_each_root(root)
		map_root_to_box(root);

	unmapped = online & ~dies_with_roots();
	for_each_set_bit(die, &unmapped, IIO_CUSTOM_MAX_DIES)
		pr_notice("die %u: %s; %s\n", die,
			  machine->platform->stacks ? "cannot read the stacks' root buses" :
						      "no stack map is known for this CPU",
			  NO_TABLE);
	if (unmapped)
		machine->all_roots_known = false;

	return iio_custom_stack_map_attach();
}

/* Returns -ENODEV, having logged the reason, if the machine's IIO boxes cannot be used. */
int iio_custom_machine_init(void)
{
	int err;

	machine->platform = iio_custom_platform_find();
	if (!machine->platform)
		return -ENODEV;

	err = survey_machine();
	if (err)
		iio_custom_machine_exit();
	return err;
}

void iio_custom_machine_exit(void)
{
	iio_custom_stack_map_detach();
	iio_custom_map_clear();
	iio_custom_machine_clear();
}
