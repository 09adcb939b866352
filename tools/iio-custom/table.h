/* SPDX-License-Identifier: GPL-2.0 */
/* The output of iio-custom stat for people */
#ifndef TABLE_H
#define TABLE_H

#include "meter.h"

struct table {
	const struct meter *meter;
	FILE *file;
	bool row_per_event;	/* else one for each port, with the two directions side by side */
	bool shows_idle;	/* on-die devices */
};

void table_heading(const struct table *table);

/* Prints the whole run, or else the last interval. */
void table_print(const struct table *table, bool total);

#endif /* TABLE_H */
