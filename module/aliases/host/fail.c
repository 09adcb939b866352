// SPDX-License-Identifier: GPL-2.0
/* Reports a fault and ends the program. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

#include "text.h"

void fail(const struct place *place, const char *format, ...)
{
	char cause[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);

	/* The cause quotes the input, which must not drive the terminal. */
	for (char *c = cause; *c; c++) {
		if (!isprint((unsigned char)*c))
			*c = '?';
	}

	if (place->line)
		fprintf(stderr, "%s:%u: %s\n", place->path, place->line, cause);
	else
		fprintf(stderr, "%s: %s\n", place->path, cause);
	exit(EXIT_FAILURE);
}
