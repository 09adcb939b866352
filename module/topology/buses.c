// SPDX-License-Identifier: GPL-2.0
/* Reads the root bus and the socket of every stack from PCI configuration space. */

#include <linux/bitfield.h>

#include "survey_steps.h"

#define UBOX_NODE_ID		0xc0
#define UBOX_NODE_MAP		0xd4	/* the node id of each socket */
#define UBOX_NODE_BITS		3
#define UBOX_SOCKETS		8
#define UBOX_BUSES_DEVFN	PCI_DEVFN(8, 2)
#define UBOX_BUSES		0xcc
#define UBOX_STACKS		6

#define STACK_DEVICE_ID		0x09a2
#define STACK_IDENTITY		0x3f4
#define STACK_IDENTITY_NODE	GENMASK(3, 0)
#define STACK_IDENTITY_ID	GENMASK(6, 4)

#define OOBMSM_DEVICE_ID	0x09a6
#define OOBMSM_VALID		0x1a0
#define OOBMSM_LOW_BUSES	0x190	/* a byte for each of stacks 0-15 */
#define OOBMSM_HIGH_BUSES	0x1c0	/* 16-31 */

static struct iio_custom_machine *const machine = &iio_custom_machine;

/* The register's value, or -EIO: all ones is what a hidden or absent device returns. */
static s64 read_bus_register(struct pci_bus *bus, unsigned int devfn, int offset)
{
	u32 value;

	if (!bus || pci_bus_read_config_dword(bus, devfn, offset, &value) || value == U32_MAX)
		return -EIO;
	return value;
}

static int read_node_id(struct pci_dev *ubox)
{
	s64 id = read_bus_register(ubox->bus, ubox->devfn, UBOX_NODE_ID);

	return id < 0 ? id : id & GENMASK(UBOX_NODE_BITS - 1, 0);
}

static int socket_of_ubox(struct pci_dev *ubox)
{
	s64 map = read_bus_register(ubox->bus, ubox->devfn, UBOX_NODE_MAP);
	int node = read_node_id(ubox);
	int socket;

	for (socket = 0; map >= 0 && socket < UBOX_SOCKETS; socket++, map >>= UBOX_NODE_BITS)
		if ((map & GENMASK(UBOX_NODE_BITS - 1, 0)) == node)
			return socket;
	return -ENODEV;
}

static int socket_of_identity(s64 identity)
{
	int node = FIELD_GET(STACK_IDENTITY_NODE, identity);
	struct pci_dev *ubox = NULL;

	if (identity < 0)
		return identity;
	if (!machine->platform->ubox_id)
		return node;

	while ((ubox = pci_get_device(PCI_VENDOR_ID_INTEL, machine->platform->ubox_id, ubox))) {
		if (read_node_id(ubox) == node) {
			int socket = socket_of_ubox(ubox);

			pci_dev_put(ubox);
			return socket;
		}
	}
	return -ENODEV;
}

static bool stack_has_box(unsigned int stack_id)
{
	const struct iio_custom_stack_rule *rule;

	for (rule = machine->platform->stacks; rule->slots; rule++)
		if (rule->id == stack_id)
			return true;
	return false;
}

static int add_stack(struct pci_dev *source, u8 number, u8 stack_id, u8 socket)
{
	struct iio_custom_bus bus = { pci_domain_nr(source->bus), number };
	struct iio_custom_root *root;
	bool disputed = false;

	if (!stack_has_box(stack_id))
		return 0;

	iio_custom_for_each_root(root) {
		bool same_bus = iio_custom_same_bus(root->bus, bus);
		bool same_stack = root->die == socket && root->stack_id == stack_id;

		if (same_bus && same_stack)
			return 0;
		if (!same_bus && !same_stack)
			continue;
		pr_notice("the registers of buses %04x:%02x and %04x:%02x contradict each other\n",
			  root->bus.segment, root->bus.number, bus.segment, bus.number);
		root->confidence = IIO_CUSTOM_UNKNOWN;
		disputed = true;
	}

	root = iio_custom_root_add(bus);
	if (!root)
		return -ENOMEM;
	root->stack_id = stack_id;
	root->die = socket;
	root->confidence = disputed ? IIO_CUSTOM_UNKNOWN : IIO_CUSTOM_LIKELY;
	return 0;
}

static int read_ubox(struct pci_dev *ubox)
{
	int socket = socket_of_ubox(ubox);
	int id, err = 0;
	u8 bus;

	if (socket < 0 || read_bus_register(ubox->bus, UBOX_BUSES_DEVFN, UBOX_BUSES) < 0)
		return -ENODEV;

	for (id = 0; id < UBOX_STACKS && !err; id++) {
		pci_bus_read_config_byte(ubox->bus, UBOX_BUSES_DEVFN, UBOX_BUSES + id, &bus);
		/* Only the first stack can be on bus 0; elsewhere that means no stack. */
		if (bus || !id)
			err = add_stack(ubox, bus, id, socket);
	}
	return err;
}

static int read_stack(struct pci_dev *stack)
{
	s64 identity = read_bus_register(stack->bus, stack->devfn, STACK_IDENTITY);
	int socket = socket_of_identity(identity);

	if (socket < 0)
		return socket;
	return add_stack(stack, stack->bus->number, FIELD_GET(STACK_IDENTITY_ID, identity), socket);
}

static u8 oobmsm_bus(struct pci_dev *oobmsm, unsigned int stack_id)
{
	int buses = stack_id < 16 ? OOBMSM_LOW_BUSES : OOBMSM_HIGH_BUSES;
	u8 bus;

	pci_read_config_byte(oobmsm, buses + stack_id % 16, &bus);
	return bus;
}

static int read_oobmsm(struct pci_dev *oobmsm)
{
	s64 value = read_bus_register(oobmsm->bus, oobmsm->devfn, OOBMSM_VALID);
	unsigned long valid = value;
	struct pci_bus *first;
	int id, socket;

	if (value <= 0)
		return value;

	first = pci_find_bus(pci_domain_nr(oobmsm->bus), oobmsm_bus(oobmsm, __ffs(valid)));
	socket = socket_of_identity(read_bus_register(first, PCI_DEVFN(0, 0), STACK_IDENTITY));
	if (socket < 0)
		return socket;

	for_each_set_bit(id, &valid, 32) {
		int err = add_stack(oobmsm, oobmsm_bus(oobmsm, id), id, socket);

		if (err)
			return err;
	}
	return 0;
}

static int read_buses_from(u16 device_id, int (*read)(struct pci_dev *pdev))
{
	struct pci_dev *pdev = NULL;

	machine->all_roots_known = true;
	while ((pdev = pci_get_device(PCI_VENDOR_ID_INTEL, device_id, pdev))) {
		int err = read(pdev);

		if (err == -ENOMEM) {
			pci_dev_put(pdev);
			return err;
		}
		if (err) {
			pr_notice("%s does not tell its buses and socket\n", pci_name(pdev));
			machine->all_roots_known = false;
		}
	}
	return 0;
}

/* Unreadable registers are no error: totals need no buses. */
int iio_custom_find_root_buses(void)
{
	if (!machine->platform->stacks)
		return 0;

	switch (machine->platform->bus_registers) {
	case IIO_CUSTOM_BUSES_IN_UBOX:
		return read_buses_from(machine->platform->ubox_id, read_ubox);
	case IIO_CUSTOM_BUSES_IN_STACK:
		return read_buses_from(STACK_DEVICE_ID, read_stack);
	case IIO_CUSTOM_BUSES_IN_OOBMSM:
		return read_buses_from(OOBMSM_DEVICE_ID, read_oobmsm);
	}
	return 0;
}
