/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the maintainers need to know of a machine. It has no serial numbers, no host name and no
 * interface names, which may hold a MAC address.
 */
#ifndef REPORT_H
#define REPORT_H

#include "topology.h"

/* The versions, the CPU, the board and how the module is set up */
void report_system(void);

/* A device and the bridges above it */
void report_path(const struct device *device);

/* Every stack, and every port with its places and the devices on it */
void report_map(const struct topology *topology);

#endif /* REPORT_H */
