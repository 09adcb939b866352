// SPDX-License-Identifier: GPL-2.0
/* The table in which a socket lists its boxes, from Sapphire Rapids on. */
#include "model.h"

#define TABLE_SIZE	4096
#define STRIDE		4	/* 64-bit words to an entry */
#define COUNTER_BITS	48
#define ACCESS_MMIO	BIT_ULL(62)
#define ACCESS_PCI	BIT_ULL(63)
/* Linux ignores this bit of an address in config space, and PCM insists on it. */
#define PCI_ENABLE	BIT_ULL(31)

static uint64_t address_of(const struct box *box)
{
	PCIDevice *function = box->function;

	if (!function)
		return box->base;
	return PCI_ENABLE | (uint64_t)root_of(function)->segment << 28 |
	       pci_dev_bus_num(function) << 20 | function->devfn << 12 | box->base;
}

static void fill_table(int socket, uint64_t *table)
{
	uint64_t *entry = table, units = 0;

	for (struct box *box = boxes; box; box = box->next) {
		if (box->socket != socket || box->absent || box->unit == LAB_CORE ||
		    box->discovery_type == LAB_NONE)
			continue;
		units++;
		entry += STRIDE;
		assert(entry < table + TABLE_SIZE / sizeof(*table));
		entry[0] = box->counters | box->control_offset << 8 | COUNTER_BITS << 16 |
			   box->counter_offset << 24 | 1ULL << 32 | (box->mmio ? ACCESS_MMIO : 0) |
			   (box->function ? ACCESS_PCI : 0);
		entry[1] = address_of(box);
		entry[2] = box->discovery_type | box->number << 16;
	}
	table[0] = STRIDE << 8 | units << 16;
	table[1] = machine->freeze_msr;
	if (socket_faults[socket] & LAB_FAULT_DISCOVERY)
		memset(table, 0xff, STRIDE * sizeof(*table));
}

static uint64_t table_read(void *function, hwaddr offset, unsigned int size)
{
	uint64_t table[TABLE_SIZE / sizeof(uint64_t)] = {};

	if (((struct function *)function)->unreadable)
		return UINT64_MAX;
	fill_table(root_of(function)->socket, table);
	return ldn_le_p((uint8_t *)table + offset, size);
}

static void table_write(void *function, hwaddr offset, uint64_t value, unsigned int size)
{
}

void discovery_init(struct function *function)
{
	static const MemoryRegionOps ops = {
		.read = table_read,
		.write = table_write,
		.valid.max_access_size = 8,
	};

	memory_region_init_io(&function->bars[0], OBJECT(function), &ops, function, "discovery",
			      TABLE_SIZE);
	pci_register_bar(&function->parent, 0, PCI_BASE_ADDRESS_SPACE_MEMORY, &function->bars[0]);
}
