// SPDX-License-Identifier: GPL-2.0
/* Config accesses. Those that cross a root port are events on its stack and part. */
#include "model.h"

#define NOISE_HITS	4
#define NOISE_BITS	8
#define NOISE_SEED	1

struct accessors {
	PCIConfigReadFunc *read;
	PCIConfigWriteFunc *write;
};

/* Each device's own. */
static GHashTable *accessors_of;

static void happen_once(struct box *box, int part, unsigned int code)
{
	traffic_happen(box, part, code, 1);
	traffic_happen(box, part, TRANSACTIONS(code), 1);
}

/* Somebody else's config reads, as a BMC might make: mostly a few, sometimes many. */
void config_noise(int socket)
{
	static GRand *dice;
	struct box *candidates[64];
	int count = 0;

	if (!(socket_faults[socket] & LAB_FAULT_CONFIG_NOISE))
		return;
	dice = dice ?: g_rand_new_with_seed(NOISE_SEED);
	for (struct box *box = boxes; box; box = box->next)
		if (box->unit == LAB_IIO && box->socket == socket && !box->absent)
			candidates[count++] = box;

	for (int hit = 0; hit < NOISE_HITS; hit++) {
		struct box *box = candidates[g_rand_int_range(dice, 0, count)];
		int part = g_rand_int_range(dice, 0, box->parts);
		int limit = 1 << g_rand_int_range(dice, 0, NOISE_BITS);
		int reads = g_rand_int_range(dice, 1, limit + 1);

		traffic_happen(box, part, CONFIG_READ, reads);
		traffic_happen(box, part, TRANSACTIONS(CONFIG_READ), reads);
		traffic_happen(box, part, COMPLETION, reads);
		traffic_happen(box, part, TRANSACTIONS(COMPLETION), reads);
	}
}

/* As if all of a socket's config reads passed through part 0 of its first stack. */
static void echo(int socket)
{
	struct root *first = roots;

	if (!(socket_faults[socket] & LAB_FAULT_CONFIG_ECHO))
		return;
	while (first->socket != socket)
		first = first->next;
	happen_once(box_find(socket, LAB_IIO, first->box), 0, CONFIG_READ);
}

static void count_access(PCIDevice *device, bool write)
{
	struct box *box;
	unsigned int faults;
	int part;

	truth_tally(device, write ? LAB_CONFIG_WRITES : LAB_CONFIG_READS);
	if (!write)
		echo(root_of(device)->socket);
	box = truth_place(device, &part);
	if (!box || pci_bus_is_root(pci_get_bus(device)))
		return;
	if (!write)
		config_noise(box->socket);

	faults = socket_faults[box->socket];
	if (faults & LAB_FAULT_CONFIG_SILENT)
		return;
	if (!(faults & LAB_FAULT_CONFIG_REQUESTS_SILENT))
		happen_once(box, part, write ? CONFIG_WRITE : CONFIG_READ);
	if (!write &&
	    (machine->outbound_read == COMPLETION || faults & LAB_FAULT_CONFIG_REQUESTS_SILENT))
		happen_once(box, part, COMPLETION);
}

static uint32_t watched_read(PCIDevice *device, uint32_t address, int size)
{
	const struct accessors *own = g_hash_table_lookup(accessors_of, device);

	count_access(device, false);
	return own->read(device, address, size);
}

static void watched_write(PCIDevice *device, uint32_t address, uint32_t value, int size)
{
	const struct accessors *own = g_hash_table_lookup(accessors_of, device);

	count_access(device, true);
	own->write(device, address, value, size);
}

/* The linker cannot wrap QEMU's path from port 0xcfc, which stays within one file. */
void config_watch(PCIDevice *device)
{
	struct accessors own = { device->config_read, device->config_write };

	if (own.read == watched_read)
		return;
	if (pci_is_vf(device))
		truth_add_vf(device);
	accessors_of = accessors_of ?: g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_hash_table_insert(accessors_of, device, g_memdup2(&own, sizeof(own)));
	device->config_read = watched_read;
	device->config_write = watched_write;
}
