/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STRESS_LEAKS_H
#define STRESS_LEAKS_H

#include <stdbool.h>

#define DEBUG_DIR	"/sys/kernel/debug"

/* Asks kmemleak, where the kernel has it, and logs what it finds. */
bool nothing_leaked(void);

#endif
