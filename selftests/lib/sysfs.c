// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sysfs.h"

bool file_exists(const char *format, ...)
{
	char name[PATH_MAX];

	FORMAT_ARGUMENTS(name);
	return !access(name, F_OK);
}

bool file_read(char *text, size_t size, const char *format, ...)
{
	char name[PATH_MAX];
	ssize_t length;
	int fd;

	FORMAT_ARGUMENTS(name);
	fd = open(name, O_RDONLY);
	if (fd < 0)
		return false;
	length = read(fd, text, size - 1);
	close(fd);
	if (length < 0)
		return false;
	if (length && text[length - 1] == '\n')
		length--;
	text[length] = '\0';
	return true;
}

long long file_number(const char *format, ...)
{
	char name[PATH_MAX], text[32];

	FORMAT_ARGUMENTS(name);
	if (!file_read(text, sizeof(text), "%s", name))
		err(1, "%s", name);
	return strtoll(text, NULL, 0);
}

int file_write(const char *text, const char *format, ...)
{
	char name[PATH_MAX];
	int fd, ret;

	FORMAT_ARGUMENTS(name);
	fd = open(name, O_WRONLY);
	if (fd < 0)
		return -errno;
	ret = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return ret;
}

int shell(const char *format, ...)
{
	char line[1024];
	int status;

	FORMAT_ARGUMENTS(line);
	status = system(line);
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
