/* SPDX-License-Identifier: GPL-2.0 */
/* From what a user types to PCI devices */
#ifndef SELECT_H
#define SELECT_H

#include "topology.h"

/* The one device that @typed names; exits with advice if there are more or none */
const struct device *find_device(const struct topology *topology, const char *typed);

/* The disk that @typed names, or one of the device that it names; exits with advice if none */
const struct name *find_disk(const struct topology *topology, const char *typed);

/*
 * Marks the ports of the devices in the NULL-terminated @typed as selected, or all ports if it
 * is empty. If @strict, a device that cannot be counted ends the program with advice.
 */
void select_ports(struct topology *topology, char *const *typed, bool strict);

#endif /* SELECT_H */
