/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SELFTESTS_LAB_H
#define SELFTESTS_LAB_H

#include <stdbool.h>

bool in_lab(void);

#endif
