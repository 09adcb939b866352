// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "iio_custom.h"
#include "lab.h"
#include "module.h"

int module_unload(void)
{
	if (!in_lab())
		errx(1, "only the lab's module may be unloaded");
	return syscall(SYS_delete_module, IIO_CUSTOM_PMU_NAME, O_NONBLOCK) ? -errno : 0;
}

int module_reload(const char *format, ...)
{
	int fd, ret = module_unload();
	char parameters[4096];

	if (ret && ret != -ENOENT)
		return ret;
	fd = open(getenv("IIO_CUSTOM_KO") ?: "", O_RDONLY);
	if (fd < 0)
		err(1, "$IIO_CUSTOM_KO");
	FORMAT_ARGUMENTS(parameters);
	ret = syscall(SYS_finit_module, fd, parameters, 0) ? -errno : 0;
	close(fd);
	return ret;
}
