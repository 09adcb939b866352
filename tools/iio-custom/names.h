/* SPDX-License-Identifier: GPL-2.0 */
/* From what a user types to PCI devices */
#ifndef NAMES_H
#define NAMES_H

#include "topology.h"

/* Finds the kernel's names for topology->devices. */
void names_read(struct topology *topology);
void names_free(struct name *names);

/* The disk that @typed names, or one of the device that it names; exits with advice if none */
const struct name *find_disk(const struct topology *topology, const char *typed);

/*
 * Marks the ports of the devices in the NULL-terminated @typed as selected, or all ports if it
 * is empty. If @strict, a device that cannot be counted ends the program with advice.
 */
void select_ports(struct topology *topology, char *const *typed, bool strict);

#endif /* NAMES_H */
