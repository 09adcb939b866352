// SPDX-License-Identifier: GPL-2.0
/* Where every stack and device really is: for counting its traffic, and for tests to expect. */
#include "model.h"
#include "hw/pci/pci_bridge.h"

struct entry {
	struct lab_device facts;
	PCIDevice *device;
	int vf;			/* counted from 1; device is then the physical function */
	struct box *box;
	uint64_t accesses[LAB_ACCESSES];
};

static GArray *entries;
static GHashTable *entry_of_device;

static uint64_t address_of(PCIDevice *device, int vf, char text[16])
{
	uint64_t segment = root_of(device)->segment;
	uint8_t bus = pci_dev_bus_num(device), devfn = device->devfn + vf;

	snprintf(text, 16, "%04x:%02x:%02x.%d", (unsigned int)segment & 0xfffff, bus,
		 PCI_SLOT(devfn), PCI_FUNC(devfn));
	return segment << 16 | bus << 8 | devfn;
}

static bool is_a(PCIDevice *device, const char *type)
{
	return object_dynamic_cast(OBJECT(device), type);
}

static const char *kind_of(PCIDevice *device)
{
	if (pci_get_bus(device) == chipset_bus())
		return "chipset";
	if (is_a(device, TYPE_LAB_FUNCTION))
		return ((struct function *)device)->kind ?: "stub";
	if (is_a(device, TYPE_LAB_DRIVE))
		return "drive";
	if (is_a(device, TYPE_LAB_PORT))
		return "root-port";
	return is_a(device, TYPE_PCI_BRIDGE) ? "switch-port" : "nic";
}

static void add_entry(PCIDevice *device, int vf)
{
	struct entry entry = { .device = device, .vf = vf };
	struct lab_device *facts = &entry.facts;
	const struct root *root = root_of(device);
	PCIDevice *port = device;

	while (!pci_bus_is_root(pci_get_bus(port)))
		port = pci_get_bus(port)->parent_dev;
	facts->bdf = address_of(device, vf, facts->address);
	address_of(port, 0, facts->port);
	facts->socket = root->socket;
	facts->box = root->box;
	entry.box = box_find(root->socket, LAB_IIO, root->box);
	facts->part = pci_get_bus(port) == chipset_bus() ? root->chipset_part :
		      object_property_get_int(OBJECT(port), "part", &error_fatal);
	g_strlcpy(facts->kind, vf ? "vf" : kind_of(device), sizeof(facts->kind));
	g_strlcpy(facts->name, DEVICE(device)->id ?: "-", sizeof(facts->name));
	g_array_append_val(entries, entry);
}

static void collect_device(PCIBus *bus, PCIDevice *device, void *unused)
{
	/* The Q35's devices move no counted data, and the description's may hide them. */
	if (bus != chipset_bus())
		g_hash_table_insert(entry_of_device, device, GUINT_TO_POINTER(entries->len + 1));
	else if (root_of(device)->bus->devices[device->devfn] || !device->devfn)
		return;
	add_entry(device, 0);

	if (is_a(device, TYPE_PCI_BRIDGE))
		pci_for_each_device_under_bus(pci_bridge_get_sec_bus(PCI_BRIDGE(device)),
					      collect_device, NULL);
	if (is_a(device, TYPE_LAB_DRIVE)) {
		int vfs = object_property_get_uint(OBJECT(device), "vfs", &error_fatal);

		for (int vf = 1; vf <= vfs; vf++)
			add_entry(device, vf);
		if (!object_property_get_bool(OBJECT(device), "present", &error_fatal))
			pci_set_power(device, false);
	}
}

void truth_collect(void)
{
	if (entries)
		return;
	entries = g_array_new(false, false, sizeof(struct entry));
	entry_of_device = g_hash_table_new(NULL, NULL);
	for (struct root *root = roots; root; root = root->next)
		pci_for_each_device_under_bus(root->bus, collect_device, NULL);
	if (roots)
		pci_for_each_device_under_bus(chipset_bus(), collect_device, NULL);
}

static struct entry *entry_of(void *device)
{
	unsigned int position;

	position = entries ? GPOINTER_TO_UINT(g_hash_table_lookup(entry_of_device, device)) : 0;
	return position ? &g_array_index(entries, struct entry, position - 1) : NULL;
}

/* A VF exists only once the guest asks for it. Its entry follows its physical function's. */
void truth_add_vf(PCIDevice *vf)
{
	PCIDevice *physical = pcie_sriov_get_pf(vf);
	char *position = g_hash_table_lookup(entry_of_device, physical);

	g_hash_table_insert(entry_of_device, vf, position + (vf->devfn - physical->devfn));
}

/* @device may be any pointer. Returns NULL unless it is a device on a part of a stack. */
struct box *truth_place(void *device, int *part)
{
	const struct entry *entry = entry_of(device);

	if (!entry || entry->facts.part == LAB_NONE)
		return NULL;
	*part = entry->facts.part;
	return entry->box;
}

void truth_tally(void *device, enum lab_access access)
{
	struct entry *entry = entry_of(device);

	if (entry)
		entry->accesses[access]++;
}

/* LAB_ALL stands for the functions below root ports. Returns false if there is no such function. */
bool truth_accesses(uint64_t bdf, enum lab_access access, uint64_t *count)
{
	bool found = false;

	for (unsigned int i = 0; i < entries->len; i++) {
		const struct entry *entry = &g_array_index(entries, struct entry, i);

		if (bdf == (uint64_t)LAB_ALL ? !pci_bus_is_root(pci_get_bus(entry->device)) :
					       bdf == entry->facts.bdf) {
			*count += entry->accesses[access];
			found = true;
		}
	}
	return found;
}

bool truth_device(uint64_t index, struct lab_device *facts)
{
	const struct entry *entry;

	if (index >= entries->len)
		return false;
	entry = &g_array_index(entries, struct entry, index);
	*facts = entry->facts;
	facts->present = entry->device->has_power &&
			 entry->vf <= entry->device->exp.sriov_pf.num_vfs;
	return true;
}

PCIDevice *truth_find(uint64_t bdf)
{
	for (unsigned int i = 0; i < entries->len; i++) {
		const struct entry *entry = &g_array_index(entries, struct entry, i);

		if (entry->facts.bdf == bdf && !entry->vf)
			return entry->device;
	}
	return NULL;
}

static void describe_stack(const struct box *box, struct lab_stack *stack)
{
	*stack = (struct lab_stack){
		.socket = box->socket,
		.box = box->number,
		.slot = box->slot,
		.box_msr = box->base,
		.control_msr = box->base + box->control_offset,
		.counter_msr = box->base + box->counter_offset,
		.root_bus = "none",
		.kind = "none",
	};
	for (struct root *root = roots; root; root = root->next) {
		if (root->kind && root->socket == box->socket && root->box == box->number) {
			g_strlcpy(stack->root_bus, root->name, sizeof(stack->root_bus));
			g_strlcpy(stack->kind, root->kind, sizeof(stack->kind));
		}
	}
}

bool truth_stack(uint64_t index, struct lab_stack *stack)
{
	for (struct box *box = boxes; box; box = box->next) {
		if (box->unit == LAB_IIO && !box->absent && !index--) {
			describe_stack(box, stack);
			return true;
		}
	}
	return false;
}
