/* SPDX-License-Identifier: GPL-2.0 */
/* Small text files and shell commands. Paths and commands are printf formats. */
#ifndef SELFTESTS_SYSFS_H
#define SELFTESTS_SYSFS_H

#include <stdbool.h>
#include <stddef.h>

#define PMU_DIR		"/sys/bus/event_source/devices"
#define PCI_DIR		"/sys/bus/pci/devices"
#define STACK_MAP	"/sys/module/iio_custom/parameters/stack_map"

#define PRINTF(string, first) __attribute((format(printf, string, first)))

PRINTF(1, 2) bool file_exists(const char *format, ...);

/* Reads a file without its last newline; false if it cannot be read. */
PRINTF(3, 4) bool file_read(char *text, size_t size, const char *format, ...);

/* Ends the program if the file is absent. */
PRINTF(1, 2) long long file_number(const char *format, ...);

/* Returns 0 or -errno. */
PRINTF(2, 3) int file_write(const char *text, const char *format, ...);

/* Returns the command's exit status. */
PRINTF(1, 2) int shell(const char *format, ...);

/* Formats into an array, in a function whose last named parameter is called "format". */
#define FORMAT_ARGUMENTS(array) do {					\
	va_list arguments;						\
									\
	va_start(arguments, format);					\
	vsnprintf(array, sizeof(array), format, arguments);		\
	va_end(arguments);						\
} while (0)

#endif
