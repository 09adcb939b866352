// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdarg.h>

#include "iio_custom.h"
#include "lab.h"
#include "module.h"
#include "system.h"

int module_reload(const char *format, ...)
{
	char parameters[4096];
	int ret;

	if (!in_lab())
		errx(1, "only the lab's module may be unloaded");
	FORMAT_ARGUMENTS(parameters);
	ret = module_remove(IIO_CUSTOM_PMU_NAME);
	return ret && ret != -ENOENT ? ret : module_insert(parameters);
}
