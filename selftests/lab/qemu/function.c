// SPDX-License-Identifier: GPL-2.0
/* lab-function: a PCI function that is little more than its config space. */
#include "model.h"

/* Clear of the registers that descriptions set. */
#define EXPRESS_CAPABILITY 0x50

static uint32_t function_read(PCIDevice *device, uint32_t address, int size)
{
	struct function *function = (struct function *)device;
	uint64_t value;

	if (function->box && box_read_bytes(function->box, address, size, &value))
		return value;
	for (struct pair *reg = function->failed; reg; reg = reg->next)
		if (reg->key == ROUND_DOWN(address, 4) &&
		    socket_faults[root_of(device)->socket] & LAB_FAULT_BUS_MAP)
			return extract64(reg->value, address % 4 * 8, size * 8);
	return pci_default_read_config(device, address, size);
}

static void function_write(PCIDevice *device, uint32_t address, uint32_t value, int size)
{
	struct function *function = (struct function *)device;

	if (!function->box || !box_write_bytes(function->box, address, size, value))
		pci_default_write_config(device, address, value, size);
}

static void function_realize(PCIDevice *device, Error **errp)
{
	struct function *function = (struct function *)device;
	struct pair *registers = pairs_parse(function->registers_text);

	pci_config_set_device_id(device->config, function->device_id);
	pci_config_set_class(device->config, function->class_id);
	pcie_endpoint_cap_init(device, EXPRESS_CAPABILITY);
	function->failed = pairs_parse(function->failed_text);
	for (struct pair *reg = registers; reg; reg = reg->next) {
		if (reg->key > PCIE_CONFIG_SPACE_SIZE - 4) {
			error_setg(errp, "register %#lx is out of range", reg->key);
			return;
		}
		pci_set_long(device->config + reg->key, reg->value);
	}
	if (function->discovery)
		discovery_init(function);
	if (!g_strcmp0(function->kind, "vmd"))
		vmd_init(function);
}

static Property function_properties[] = {
	DEFINE_PROP_UINT16("device-id", struct function, device_id, 0),
	DEFINE_PROP_UINT16("class", struct function, class_id, PCI_CLASS_SYSTEM_OTHER),
	DEFINE_PROP_INT32("part", struct function, part, LAB_NONE),
	DEFINE_PROP_STRING("kind", struct function, kind),
	DEFINE_PROP_STRING("registers", struct function, registers_text),
	DEFINE_PROP_STRING("failed", struct function, failed_text),
	DEFINE_PROP_BOOL("discovery", struct function, discovery, false),
	DEFINE_PROP_BOOL("unreadable", struct function, unreadable, false),
	DEFINE_PROP_END_OF_LIST()
};

static void function_class_init(ObjectClass *class, void *data)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = function_realize;
	pci->config_read = function_read;
	pci->config_write = function_write;
	pci->vendor_id = PCI_VENDOR_ID_INTEL;
	device_class_set_props(DEVICE_CLASS(class), function_properties);
}

static void function_register(void)
{
	static InterfaceInfo interfaces[] = { { INTERFACE_PCIE_DEVICE }, {} };
	static const TypeInfo type = {
		.name = TYPE_LAB_FUNCTION,
		.parent = TYPE_PCI_DEVICE,
		.instance_size = sizeof(struct function),
		.class_init = function_class_init,
		.interfaces = interfaces,
	};

	type_register_static(&type);
}
type_init(function_register);
