/* SPDX-License-Identifier: GPL-2.0 */
/* Where the lab's devices really are, and whether bdf= agrees */
#ifndef SELFTESTS_PLACE_H
#define SELFTESTS_PLACE_H

#include "lib/lab.h"

/* On Sapphire and Emerald Rapids, DSA and IAA share parts 0 to 2. */
#define SHARED_PARTS	0x7

/* A file under the PMU's stacks/ or ports/, or "absent" */
const char *stack_text(const struct lab_stack *stack, const char *file);
const char *port_text(const char *address, const char *file);
const char *refused_port_text(const char *address, const char *file);
/* From whichever of ports/ and refused_ports/ has the port */
const char *any_port_text(const char *address, const char *file);
/* The device's true place, written as in table_place and measured_place */
const char *true_place(const struct lab_device *device);

/* By its name in the machine's description; ends the program if there is none. */
struct lab_device device_named(const char *name);
struct lab_stack stack_of(const struct lab_device *device);

bool is_under_vmd(__u64 bdf);
/* Whether the device is there, and on a part that the module can know of */
bool has_known_port(const struct lab_device *device);
unsigned int parts_of(const struct lab_device *device);

/* Whether the device is there, below a root port that Linux has found */
bool occupies_a_port(const struct lab_device *device);
bool is_measured(const struct lab_device *device);
/* Waits for longer than the module does between two tries at a port that it could not use. */
bool becomes_measured(const struct lab_device *device);
/* Whether each occupied port is measured, and bdf= counts it; logs why not. */
bool all_are_measured(void);
/* Sets the faults of every socket. */
void fault_everywhere(unsigned int faults);

/* Whether bdf= counts the device's own port and nothing else; logs why not. */
bool selects_its_port(const struct lab_device *device);

/* Whether the sum over all stacks, and each stack alone, count what happened there */
bool totals_are_right(void);

/* drives_find() for those with a known port */
int mapped_drives(struct drive drives[MAX_DRIVES]);

#endif
