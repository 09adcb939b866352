/* SPDX-License-Identifier: GPL-2.0 */
/* The output of iio-custom stat for programs: a record for each port and quantity */
#ifndef RECORDS_H
#define RECORDS_H

#include "meter.h"

struct records {
	const struct meter *meter;
	FILE *file;
	bool is_json;		/* else CSV */

	/* private: */
	char **labels;		/* for each track, the fields that say what was counted */
	size_t nr_labels;
};

void records_heading(const struct records *records);

/* Call it when the meter's tracks have changed. */
void records_forget_labels(struct records *records);

/* Prints the whole run, or else the last interval. */
void records_print(struct records *records, bool total);

#endif /* RECORDS_H */
