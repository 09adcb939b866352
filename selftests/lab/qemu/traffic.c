// SPDX-License-Identifier: GPL-2.0
/* Turns the DMA and MMIO of QEMU's devices into events on their stack and part. */
#include "model.h"

/* As umask << 8 | event. An event's transactions have the next event code. */
#define INBOUND_WRITE		0x0183
#define INBOUND_READ		0x0483
#define OUTBOUND_WRITE		0x01c0
#define OUTBOUND_READ		0x04c0
#define TRANSACTIONS(code)	((code) + 1)
#define INBOUND_BANDWIDTH(part)	((0x20 + (part)) << 8 | EVENT_FIXED)

#define BYTES_PER_COUNT		4
#define MAX_PAYLOAD		256

typeof(address_space_rw) __real_address_space_rw, __wrap_address_space_rw;
typeof(address_space_unmap) __real_address_space_unmap, __wrap_address_space_unmap;
typeof(memory_region_dispatch_read)
	__real_memory_region_dispatch_read, __wrap_memory_region_dispatch_read;
typeof(memory_region_dispatch_write)
	__real_memory_region_dispatch_write, __wrap_memory_region_dispatch_write;

static void happen(struct box *box, int part, unsigned int code, uint64_t amount)
{
	struct lab_event event = { .part = part, .event = code & 0xff, .umask = code >> 8 };

	signal_add(box, &event, amount);
}

static void transfer(Object *device, unsigned int code, uint64_t bytes)
{
	struct lab_event place;
	struct box *box;

	if (!truth_place(device, &place))
		return;
	box = box_find(place.socket, LAB_IIO, place.box);
	if (!box)
		return;
	if (code == OUTBOUND_READ && machine->outbound_read != code) {
		happen(box, place.part, TRANSACTIONS(code), 1);
		code = machine->outbound_read;
	}
	happen(box, place.part, code, DIV_ROUND_UP(bytes, BYTES_PER_COUNT));
	happen(box, place.part, TRANSACTIONS(code), DIV_ROUND_UP(bytes, MAX_PAYLOAD));
	if (code == INBOUND_WRITE)
		happen(box, LAB_NONE, INBOUND_BANDWIDTH(place.part),
		       bytes / box->free_running_bytes);
}

/* A PCI device owns the root of the address space that it masters. */
MemTxResult __wrap_address_space_rw(AddressSpace *space, hwaddr address, MemTxAttrs attrs,
				    void *buffer, hwaddr length, bool is_write)
{
	transfer(space->root->owner, is_write ? INBOUND_WRITE : INBOUND_READ, length);
	return __real_address_space_rw(space, address, attrs, buffer, length, is_write);
}

void __wrap_address_space_unmap(AddressSpace *space, void *buffer, hwaddr length, bool is_write,
				hwaddr accessed)
{
	transfer(space->root->owner, is_write ? INBOUND_WRITE : INBOUND_READ, accessed);
	__real_address_space_unmap(space, buffer, length, is_write, accessed);
}

MemTxResult __wrap_memory_region_dispatch_read(MemoryRegion *region, hwaddr offset,
					       uint64_t *value, MemOp op, MemTxAttrs attrs)
{
	transfer(region->owner, OUTBOUND_READ, memop_size(op));
	return __real_memory_region_dispatch_read(region, offset, value, op, attrs);
}

MemTxResult __wrap_memory_region_dispatch_write(MemoryRegion *region, hwaddr offset,
						uint64_t value, MemOp op, MemTxAttrs attrs)
{
	transfer(region->owner, OUTBOUND_WRITE, memop_size(op));
	return __real_memory_region_dispatch_write(region, offset, value, op, attrs);
}
