// SPDX-License-Identifier: GPL-2.0
/* Puts together the root buses, the boxes and the platform's map between them. */

#include <linux/cpu.h>
#include <linux/slab.h>

#include "topology.h"

/* The boxes of every CPU that has no discovery table */
#define FIXED_COUNTER_OFFSET	1
#define FIXED_CONTROL_OFFSET	8
#define FIXED_WIDTH		48

struct iio_custom_machine iio_custom_machine = {
	.roots		= LIST_HEAD_INIT(iio_custom_machine.roots),
	.mapped_devices	= LIST_HEAD_INIT(iio_custom_machine.mapped_devices),
};

static struct iio_custom_machine *const machine = &iio_custom_machine;

int iio_custom_box_add(unsigned int die, unsigned int box,
		       const struct iio_custom_box_registers *registers)
{
	if (!machine->registers[die])
		machine->registers[die] = kzalloc_objs(**machine->registers, IIO_CUSTOM_MAX_BOXES);
	if (!machine->registers[die])
		return -ENOMEM;
	machine->registers[die][box] = *registers;
	machine->boxes[die] |= BIT(box);
	return 0;
}

struct iio_custom_root *iio_custom_root_of_bus(u32 segment, u8 bus)
{
	struct iio_custom_root *root;

	iio_custom_for_each_root(root)
		if (root->segment == segment && root->bus == bus)
			return root;
	return NULL;
}

struct iio_custom_root *iio_custom_root_of_box(unsigned int die, unsigned int box)
{
	struct iio_custom_root *root;

	iio_custom_for_each_root(root)
		if (root->confidence && root->die == die && root->box == box)
			return root;
	return NULL;
}

struct iio_custom_root *iio_custom_root_add(u32 segment, u8 bus)
{
	struct iio_custom_root *root = kzalloc_obj(*root);

	if (!root)
		return NULL;
	root->segment = segment;
	root->bus = bus;
	list_add_tail(&root->node, &machine->roots);
	return root;
}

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

static void map_root_to_box(struct iio_custom_root *root)
{
	const struct iio_custom_stack_rule *rule = machine->platform->stacks;
	u32 candidates;

	while (rule->id != root->stack_id)
		rule++;
	root->kind = rule->kind;
	if (!root->confidence)
		return;

	candidates = rule->boxes & machine->boxes[root->die];
	if (hweight32(candidates) == 1) {
		root->box = __ffs(candidates);
		root->confidence = rule->confidence;
		return;
	}
	root->confidence = IIO_CUSTOM_UNKNOWN;
	pr_notice("bus %04x:%02x fits %u boxes of die %u; bdf= needs stack_map= there\n",
		  root->segment, root->bus, hweight32(candidates), root->die);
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

static int survey(void)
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
		pr_notice("die %u: %s; bdf= needs stack_map= there\n", die,
			  machine->platform->stacks ? "cannot read the stacks' root buses" :
						      "no stack map is known for this CPU");
	if (unmapped)
		machine->all_roots_known = false;

	return iio_custom_apply_stack_map();
}

/* Returns -ENODEV, having logged the reason, if the machine's IIO boxes cannot be used. */
int iio_custom_machine_init(void)
{
	int err;

	machine->platform = iio_custom_platform_find();
	if (!machine->platform)
		return -ENODEV;

	err = survey();
	if (err)
		iio_custom_machine_exit();
	return err;
}

void iio_custom_machine_exit(void)
{
	struct iio_custom_mapped_device *device, *next_device;
	struct iio_custom_root *root, *next_root;
	unsigned int die;

	list_for_each_entry_safe(device, next_device, &machine->mapped_devices, node)
		kfree(device);
	list_for_each_entry_safe(root, next_root, &machine->roots, node)
		kfree(root);
	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++)
		kfree(machine->registers[die]);

	memset(machine, 0, sizeof(*machine));
	INIT_LIST_HEAD(&machine->roots);
	INIT_LIST_HEAD(&machine->mapped_devices);
}
