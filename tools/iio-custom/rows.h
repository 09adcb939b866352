/* SPDX-License-Identifier: GPL-2.0 */
/* The output of iio-custom stat: one row for each port and direction */
#ifndef ROWS_H
#define ROWS_H

#include "commands.h"
#include "meter.h"

struct rows {
	const struct meter *meter;
	const struct layout *layout;
	FILE *file;
	char **labels;		/* for each counter, the columns that never change */
};

/* Prints the heading. */
void rows_start(struct rows *rows, const struct meter *meter, enum format format, FILE *file);

/* Prints the last interval or, if @total, the whole run, @elapsed nanoseconds after its start. */
void rows_print(const struct rows *rows, __u64 elapsed, bool total);

#endif /* ROWS_H */
