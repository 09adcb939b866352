// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>

#include "lab.h"

bool in_lab(void)
{
	return getenv("LAB_MACHINE");
}
