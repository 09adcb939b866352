/* SPDX-License-Identifier: GPL-2.0 */
/* Reloading iio_custom with parameters. Outside the lab these end the program. */
#ifndef SELFTESTS_MODULE_H
#define SELFTESTS_MODULE_H

#include "sysfs.h"

/* Returns 0 or -errno. */
PRINTF(1, 2) int module_reload(const char *format, ...);

/* Without parameters, as the lab loads it */
static inline int module_restore(void)
{
	return module_reload("%s", "");
}

#endif
