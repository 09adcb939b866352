/* SPDX-License-Identifier: GPL-2.0 */
/* The module's stack_map= parameter */
#ifndef STACK_MAP_H
#define STACK_MAP_H

#include "topology.h"

#define STACK_MAP_FILE MODULE_DIR "/parameters/stack_map"

/* Empty if there is none */
char *current_stack_map(void);

/* The current one, changed to put @device on @part of @stack */
char *fixed_stack_map(const struct device *device, const struct stack *stack, unsigned int part);

#endif /* STACK_MAP_H */
