/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel calls disks, network interfaces and the like */
#ifndef NAMES_H
#define NAMES_H

#include "pci.h"

enum name_class { BLOCK, NET, OTHER };

struct name {
	char *text;
	enum name_class class;
	__u64 bdf;			/* of the PCI function that it is on, if @on_pci */
	char *disk;			/* that it stands for, as a partition does; or NULL */
	bool on_pci;
	bool is_path;			/* one of the ways to an NVMe disk of this name */
	bool is_shown;			/* the others are only accepted */
	struct name *next;
};

struct name *names_read(void);
void names_free(struct name *names);

/* The interface that has the alternative name @text; NULL if there is none */
char *interface_by_altname(const char *text);

#endif /* NAMES_H */
