// SPDX-License-Identifier: GPL-2.0
/* What a BIOS does for the root buses: number the bridges, place the BARs, write ACPI. */
#include "model.h"
#include "hw/acpi/aml-build.h"
#include "hw/acpi/pci.h"
#include "hw/i386/fw_cfg.h"
#include "hw/pci/pci_bridge.h"

/* SeaBIOS fills the PCI hole from the top. */
#define WINDOWS_START	0xc0000000
#define WINDOW_ALIGN	(1 << 20)

static unsigned int last_bus;
static uint32_t next_address;

typeof(aml_word_bus_number) __real_aml_word_bus_number, __wrap_aml_word_bus_number;
typeof(build_mcfg) __real_build_mcfg, __wrap_build_mcfg;
typeof(crs_range_set_init) __real_crs_range_set_init, __wrap_crs_range_set_init;
typeof(fw_cfg_add_acpi_dsdt) __real_fw_cfg_add_acpi_dsdt, __wrap_fw_cfg_add_acpi_dsdt;

static void assign_bars(PCIDevice *device)
{
	for (int bar = 0; bar < PCI_ROM_SLOT; bar++) {
		const PCIIORegion *region = &device->io_regions[bar];

		if (!region->size || region->type & PCI_BASE_ADDRESS_SPACE_IO)
			continue;
		next_address = ROUND_UP(next_address, region->size);
		device->config_write(device, pci_bar(device, bar), next_address, 4);
		next_address += region->size;
	}
}

static void assign_device(PCIBus *bus, PCIDevice *device, void *unused)
{
	uint32_t start = next_address;
	unsigned int secondary;

	assign_bars(device);
	if (PCI_DEVICE_GET_CLASS(device)->is_bridge) {
		next_address = ROUND_UP(next_address, WINDOW_ALIGN);
		start = next_address;
		secondary = ++last_bus;
		device->config[PCI_PRIMARY_BUS] = pci_bus_num(bus);
		device->config[PCI_SECONDARY_BUS] = secondary;
		pci_for_each_device_under_bus(pci_bridge_get_sec_bus(PCI_BRIDGE(device)),
					      assign_device, NULL);
		device->config[PCI_SUBORDINATE_BUS] = last_bus;
		next_address = ROUND_UP(next_address, WINDOW_ALIGN);
		pci_bridge_disable_base_limit(device);
		pci_set_word(device->config + PCI_MEMORY_BASE, start >> 16);
		pci_set_word(device->config + PCI_MEMORY_LIMIT,
			     (next_address - WINDOW_ALIGN) >> 16);
	}
	if (next_address != start)
		device->config_write(device, PCI_COMMAND, PCI_COMMAND_MEMORY, 2);
}

/* Linux does the same itself behind VMD, but the truth needs the bus numbers. */
static void number_vmd_port(PCIBus *bus, PCIDevice *port, void *unused)
{
	port->config[PCI_SECONDARY_BUS] = ++last_bus;
	port->config[PCI_SUBORDINATE_BUS] = last_bus;
}

void firmware_assign(void)
{
	next_address = WINDOWS_START;
	for (struct root *root = roots; root; root = root->next) {
		last_bus = root->number;
		root->window_start = next_address;
		pci_for_each_device_under_bus(root->bus, root->segment < VMD_SEGMENT ?
					      assign_device : number_vmd_port, NULL);
		next_address = ROUND_UP(next_address, WINDOW_ALIGN);
		root->window_end = next_address;
		if (last_bus > root_last_bus(root))
			error_setg(&error_fatal, "too many bridges under %s", root->name);
	}
}

static bool is_chipset_root(const struct root *root)
{
	return !root->segment && !root->number;
}

static bool needs_acpi_device(const struct root *root)
{
	return !is_chipset_root(root) && root->segment < VMD_SEGMENT;
}

static unsigned int last_segment(void)
{
	unsigned int last = 0;

	for (struct root *root = roots; root; root = root->next)
		if (needs_acpi_device(root))
			last = MAX(last, root->segment);
	return last;
}

/* QEMU gives the Q35's host bridge all memory that is not in this set... */
void __wrap_crs_range_set_init(CrsRangeSet *set)
{
	__real_crs_range_set_init(set);
	for (struct root *root = roots; root; root = root->next)
		if (needs_acpi_device(root) && root->window_end > root->window_start)
			crs_range_insert(set->mem_ranges, root->window_start, root->window_end - 1);
}

/* ...and all bus numbers. */
Aml *__wrap_aml_word_bus_number(AmlMinFixed min_fixed, AmlMaxFixed max_fixed, AmlDecode decode,
				uint16_t granularity, uint16_t first, uint16_t last,
				uint16_t translation, uint16_t length)
{
	for (struct root *root = roots; root; root = root->next)
		if (!root->segment && root->number == first)
			last = root_last_bus(root);
	return __real_aml_word_bus_number(min_fixed, max_fixed, decode, granularity, first, last,
					  translation, last - first + 1);
}

static Aml *describe_resources(const struct root *root)
{
	unsigned int last = root_last_bus(root);
	Aml *resources = aml_resource_template();

	aml_append(resources,
		   __real_aml_word_bus_number(AML_MIN_FIXED, AML_MAX_FIXED, AML_POS_DECODE, 0,
					      root->number, last, 0, last - root->number + 1));
	if (root->window_end > root->window_start)
		aml_append(resources,
			   aml_dword_memory(AML_POS_DECODE, AML_MIN_FIXED, AML_MAX_FIXED,
					    AML_NON_CACHEABLE, AML_READ_WRITE, 0,
					    root->window_start, root->window_end - 1, 0,
					    root->window_end - root->window_start));
	return resources;
}

static Aml *describe_root(const struct root *root)
{
	Aml *device = aml_device("S%X%.02X", root->segment, root->number);

	aml_append(device, aml_name_decl("_HID", aml_eisaid("PNP0A08")));
	aml_append(device, aml_name_decl("_CID", aml_eisaid("PNP0A03")));
	aml_append(device, aml_name_decl("_UID", aml_int(root->segment << 8 | root->number)));
	aml_append(device, aml_name_decl("_SEG", aml_int(root->segment)));
	aml_append(device, aml_name_decl("_BBN", aml_int(root->number)));
	aml_append(device, aml_name_decl("_PXM", aml_int(root->socket)));
	aml_append(device, aml_name_decl("_CRS", describe_resources(root)));
	return device;
}

/* Linux uses a segment's config space only if it is reserved. */
static Aml *describe_ecam(void)
{
	uint64_t size = (uint64_t)last_segment() * ECAM_SIZE;
	Aml *resources = aml_resource_template();
	Aml *device = aml_device("ECAM");

	aml_append(resources, aml_qword_memory(AML_POS_DECODE, AML_MIN_FIXED, AML_MAX_FIXED,
					       AML_NON_CACHEABLE, AML_READ_WRITE, 0, ecam_base(1),
					       ecam_base(1) + size - 1, 0, size));
	aml_append(device, aml_name_decl("_HID", aml_eisaid("PNP0C02")));
	aml_append(device, aml_name_decl("_CRS", resources));
	return device;
}

/* Called once, with the scope of the Q35's host bridge in the DSDT. */
void __wrap_fw_cfg_add_acpi_dsdt(Aml *chipset_scope, FWCfgState *fw_cfg)
{
	Aml *system_bus = aml_scope("\\_SB");

	__real_fw_cfg_add_acpi_dsdt(chipset_scope, fw_cfg);
	aml_append(chipset_scope, aml_name_decl("_PXM", aml_int(0)));
	for (struct root *root = roots; root; root = root->next)
		if (needs_acpi_device(root))
			aml_append(system_bus, describe_root(root));
	if (last_segment())
		aml_append(system_bus, describe_ecam());
	aml_append(chipset_scope, system_bus);
}

void __wrap_build_mcfg(GArray *data, BIOSLinker *linker, AcpiMcfgInfo *chipset,
		       const char *oem_id, const char *oem_table_id)
{
	AcpiTable table = {
		.sig = "MCFG", .rev = 1, .oem_id = oem_id, .oem_table_id = oem_table_id
	};

	acpi_table_begin(&table, data);
	build_append_int_noprefix(data, 0, 8);
	for (unsigned int segment = 0; segment <= last_segment(); segment++) {
		build_append_int_noprefix(data, segment ? ecam_base(segment) : chipset->base, 8);
		build_append_int_noprefix(data, segment, 2);
		build_append_int_noprefix(data, 0, 1);		/* first bus */
		build_append_int_noprefix(data, 0xff, 1);	/* last bus */
		build_append_int_noprefix(data, 0, 4);
	}
	acpi_table_end(linker, &table);
}
