/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel calls disks, network interfaces and the like */
#ifndef NAMES_H
#define NAMES_H

#include "pci.h"

struct name {
	char *text;
	__u64 bdf;			/* of the PCI function that it is on, if @on_pci */
	char *whole_disk;		/* of a partition */
	bool on_pci;
	bool is_disk;
	bool is_shown;			/* the others are only accepted */
	struct name *next;
};

struct name *names_read(void);
void names_free(struct name *names);

#endif /* NAMES_H */
