// SPDX-License-Identifier: GPL-2.0
/* lab-drive: QEMU's NVMe drive, behaving like a physical one. Its VFs are stubs. */
#include "model.h"
#include "hw/nvme/nvme.h"

#define SRIOV_CAPABILITY 0x120
#define ARI_CAPABILITY	0x100

struct drive {
	NvmeCtrl parent;
	uint8_t vfs;
	bool present;
};

static void (*nvme_realize)(PCIDevice *device, Error **errp);

static void drive_realize(PCIDevice *device, Error **errp)
{
	struct drive *drive = (struct drive *)device;

	nvme_realize(device, &error_fatal);
	/* With shadow doorbells, Linux would skip most of its MMIO writes. */
	drive->parent.id_ctrl.oacs &= ~NVME_OACS_DBBUF;
	if (drive->vfs) {
		pcie_ari_init(device, ARI_CAPABILITY, 0);
		pcie_sriov_pf_init(device, SRIOV_CAPABILITY, TYPE_LAB_FUNCTION, 0, drive->vfs,
				   drive->vfs, 1, 1);
	}
}

/* No interrupt pin is wired. QEMU's drive needs its own to stay in config space. */
static uint32_t drive_read_config(PCIDevice *device, uint32_t address, int size)
{
	return address == PCI_INTERRUPT_PIN ? 0 : pci_default_read_config(device, address, size);
}

static Property drive_properties[] = {
	DEFINE_PROP_UINT8("vfs", struct drive, vfs, 0),
	DEFINE_PROP_BOOL("present", struct drive, present, true),
	DEFINE_PROP_END_OF_LIST()
};

static void drive_class_init(ObjectClass *class, void *data)
{
	nvme_realize = PCI_DEVICE_CLASS(class)->realize;
	PCI_DEVICE_CLASS(class)->realize = drive_realize;
	PCI_DEVICE_CLASS(class)->config_read = drive_read_config;
	device_class_set_props(DEVICE_CLASS(class), drive_properties);
}

static void drive_register(void)
{
	static const TypeInfo type = {
		.name = TYPE_LAB_DRIVE,
		.parent = TYPE_NVME,
		.instance_size = sizeof(struct drive),
		.class_init = drive_class_init,
	};

	type_register_static(&type);
}
type_init(drive_register);
