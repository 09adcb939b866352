// SPDX-License-Identifier: GPL-2.0
/* Reads the IIO boxes of Sapphire Rapids and later from the discovery tables. */

#include <linux/bitfield.h>
#include <linux/cpu.h>
#include <linux/io.h>

#include "topology.h"

#define DISCOVERY_DEVICE_ID	0x09a7
#define DVSEC_FEATURE		0x8
#define DVSEC_FEATURE_COUNTERS	1
#define DVSEC_BAR		0xc

/* An entry is three words: layout, control address, identity. */
#define ENTRY_ACCESS		GENMASK_ULL(63, 62)
#define ACCESS_MSR		0
#define GLOBAL_STRIDE		GENMASK_ULL(15, 8)
#define GLOBAL_UNITS		GENMASK_ULL(25, 16)
#define UNIT_COUNTERS		GENMASK_ULL(7, 0)
#define UNIT_CONTROL_OFFSET	GENMASK_ULL(15, 8)
#define UNIT_WIDTH		GENMASK_ULL(23, 16)
#define UNIT_COUNTER_OFFSET	GENMASK_ULL(31, 24)
#define UNIT_TYPE		GENMASK_ULL(15, 0)
#define UNIT_TYPE_IIO		1
#define UNIT_BOX		GENMASK_ULL(31, 16)
#define MIN_WIDTH		32

struct entry {
	u64 layout;
	u64 control;
	u64 identity;
};

static struct iio_custom_machine *const machine = &iio_custom_machine;

static int corrupt(struct pci_dev *pdev, const char *why)
{
	pr_warn("no IIO PMU: the discovery table of %s %s\n", pci_name(pdev), why);
	return -ENODEV;
}

static struct entry read_entry(const void __iomem *at)
{
	return (struct entry){ readq(at), readq(at + 8), readq(at + 16) };
}

static bool is_msr(const struct entry *entry)
{
	return FIELD_GET(ENTRY_ACCESS, entry->layout) == ACCESS_MSR && entry->control <= S32_MAX;
}

static int add_box(struct pci_dev *pdev, unsigned int die, const struct entry *global,
		   const struct entry *unit)
{
	unsigned int box = FIELD_GET(UNIT_BOX, unit->identity);
	struct iio_custom_box_registers registers = {
		.box_control	= unit->control,
		.control	= unit->control + FIELD_GET(UNIT_CONTROL_OFFSET, unit->layout),
		.counter	= unit->control + FIELD_GET(UNIT_COUNTER_OFFSET, unit->layout),
		.global_control	= is_msr(global) ? global->control : 0,
		.width		= FIELD_GET(UNIT_WIDTH, unit->layout),
	};

	/* Leaving such a box out would give short totals. */
	if (!is_msr(unit) || box >= IIO_CUSTOM_MAX_BOXES ||
	    FIELD_GET(UNIT_COUNTERS, unit->layout) < IIO_CUSTOM_IIO_COUNTERS ||
	    registers.width < MIN_WIDTH || registers.width > 64 ||
	    registers.control == unit->control || registers.counter == unit->control)
		return corrupt(pdev, "has an unusable IIO entry");

	if (iio_custom_box_exists(die, box) &&
	    machine->registers[die][box].box_control != registers.box_control)
		return corrupt(pdev, "gives an IIO box two addresses");

	return iio_custom_box_add(die, box, &registers);
}

static int parse_table(struct pci_dev *pdev, unsigned int die, const void __iomem *table,
		       size_t size)
{
	struct entry global = read_entry(table);
	size_t stride = FIELD_GET(GLOBAL_STRIDE, global.layout) * sizeof(u64);
	unsigned int i, units = FIELD_GET(GLOBAL_UNITS, global.layout);
	int err = 0;

	if (!global.control || global.control == U64_MAX || global.layout == U64_MAX ||
	    stride < sizeof(global) || (units + 1) * stride > size)
		return corrupt(pdev, "has an invalid header");

	for (i = 1; i <= units && !err; i++) {
		struct entry unit = read_entry(table + i * stride);

		/* Units that the die lacks keep their place, zeroed. */
		if (unit.layout && unit.control &&
		    FIELD_GET(UNIT_TYPE, unit.identity) == UNIT_TYPE_IIO)
			err = add_box(pdev, die, &global, &unit);
	}
	return err;
}

/* By NUMA node, as the kernel's driver does; by the bus map where that tells nothing. */
static int die_of_table(struct pci_dev *pdev)
{
	struct iio_custom_root *root = iio_custom_root_of_bus(pci_domain_nr(pdev->bus),
							      pdev->bus->number);
	int node = dev_to_node(&pdev->dev);
	const struct cpumask *cpus = node < 0 ? cpu_online_mask : cpumask_of_node(node);
	unsigned int cpu;
	int die = -ENODEV;

	cpus_read_lock();
	cpu = cpumask_first(cpus);
	if (cpu < nr_cpu_ids && (node >= 0 || topology_max_packages() == 1) &&
	    cpumask_subset(cpus, topology_die_cpumask(cpu)))
		die = iio_custom_die_of(cpu);
	else if (root)
		die = root->die;
	cpus_read_unlock();
	return die;
}

static int read_table(struct pci_dev *pdev, u32 bar)
{
	int err, die = die_of_table(pdev);
	void __iomem *table;

	if (die < 0) {
		pr_debug("%s: its discovery table belongs to no known die\n", pci_name(pdev));
		return 0;
	}
	if (bar >= PCI_STD_NUM_BARS || !(pci_resource_flags(pdev, bar) & IORESOURCE_MEM) ||
	    pci_resource_len(pdev, bar) < sizeof(struct entry))
		return corrupt(pdev, "is in no memory BAR");

	/* The function belongs to intel_vsec, so we map the BAR without claiming it. */
	table = pci_iomap(pdev, bar, 0);
	if (!table)
		return -ENOMEM;
	err = parse_table(pdev, die, table, pci_resource_len(pdev, bar));
	pci_iounmap(pdev, table);
	return err;
}

static int read_tables(struct pci_dev *pdev)
{
	int at = 0, err = 0;
	u16 feature;
	u32 bar;

	while (!err && (at = pci_find_next_ext_capability(pdev, at, PCI_EXT_CAP_ID_DVSEC))) {
		pci_read_config_word(pdev, at + DVSEC_FEATURE, &feature);
		pci_read_config_dword(pdev, at + DVSEC_BAR, &bar);
		if (feature == DVSEC_FEATURE_COUNTERS)
			err = read_table(pdev, bar);
	}
	return err;
}

int iio_custom_discover_boxes(void)
{
	struct pci_dev *pdev = NULL;
	int err = 0;

	while (!err && (pdev = pci_get_device(PCI_VENDOR_ID_INTEL, DISCOVERY_DEVICE_ID, pdev)))
		err = read_tables(pdev);
	pci_dev_put(pdev);
	return err;
}
