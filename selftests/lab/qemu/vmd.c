// SPDX-License-Identifier: GPL-2.0
/* A Volume Management Device: its first BAR is the config space of a domain of its own. */
#include "model.h"

#define BAR_SIZE (8 << 20)

void vmd_init(struct function *function)
{
	static uint32_t segment = VMD_SEGMENT;

	ecam_init(&function->bars[0], OBJECT(function), segment++, BAR_SIZE);
	/* The other two only reserve addresses, which Linux hands to the devices behind. */
	for (int i = 1; i < ARRAY_SIZE(function->bars); i++)
		memory_region_init(&function->bars[i], OBJECT(function), "vmd-window", BAR_SIZE);
	for (int i = 0; i < ARRAY_SIZE(function->bars); i++)
		pci_register_bar(&function->parent, 2 * i, PCI_BASE_ADDRESS_SPACE_MEMORY,
				 &function->bars[i]);
}
