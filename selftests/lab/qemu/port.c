// SPDX-License-Identifier: GPL-2.0
/* lab-port: a root port, with the part that its traffic is counted on. */
#include "model.h"
#include "hw/pci/pci_bridge.h"

#define EXPRESS_CAPABILITY 0x40

struct port {
	PCIBridge parent;
	uint16_t device_id;
	int32_t part;
};

static void port_realize(PCIDevice *device, Error **errp)
{
	pci_config_set_device_id(device->config, ((struct port *)device)->device_id);
	pci_bridge_initfn(device, TYPE_PCIE_BUS);
	pcie_cap_init(device, EXPRESS_CAPABILITY, PCI_EXP_TYPE_ROOT_PORT, 0, errp);
}

static Property port_properties[] = {
	DEFINE_PROP_UINT16("device-id", struct port, device_id, 0),
	DEFINE_PROP_INT32("part", struct port, part, LAB_NONE),
	DEFINE_PROP_END_OF_LIST()
};

static void port_class_init(ObjectClass *class, void *data)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = port_realize;
	pci->config_write = pci_bridge_write_config;
	pci->is_bridge = true;
	pci->vendor_id = PCI_VENDOR_ID_INTEL;
	DEVICE_CLASS(class)->reset = pci_bridge_reset;
	device_class_set_props(DEVICE_CLASS(class), port_properties);
}

static void port_register(void)
{
	static InterfaceInfo interfaces[] = { { INTERFACE_PCIE_DEVICE }, {} };
	static const TypeInfo type = {
		.name = TYPE_LAB_PORT,
		.parent = TYPE_PCI_BRIDGE,
		.instance_size = sizeof(struct port),
		.class_init = port_class_init,
		.interfaces = interfaces,
	};

	type_register_static(&type);
}
type_init(port_register);
