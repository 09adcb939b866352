/* SPDX-License-Identifier: GPL-2.0 */
/* From what a user types to the PCI devices under it */
#ifndef RESOLVE_H
#define RESOLVE_H

#include "topology.h"

struct members {
	struct device **devices;	/* each once, by address */
	size_t nr_devices;
	const struct name **strays;	/* disks among them that are on no PCI device */
	size_t nr_strays;
	const struct name *disk;	/* one that is on a device, if a disk was named */
};

/* Returns NULL, or the rest of a sentence that starts with @typed and says what is wrong. */
const char *resolve(const struct topology *topology, const char *typed, struct members *members);
void members_free(struct members *members);

#endif /* RESOLVE_H */
