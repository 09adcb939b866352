/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the stack and part that count a workload's traffic, without the module's map. */
#ifndef LOCATE_H
#define LOCATE_H

#include "probe.h"

struct finding {
	const struct stack *stack;
	unsigned int part;
};

/* Prints every count. If they show no one place, prints the verdict and returns false. */
bool locate(const struct workload *workload, struct finding *finding);

#endif /* LOCATE_H */
