/* SPDX-License-Identifier: GPL-2.0 */
/* One event, as the host programs hold it. */
#ifndef IIO_CUSTOM_EVENT_H
#define IIO_CUSTOM_EVENT_H

#include "../catalogue.h"
#include "text.h"

#define LOWER_CASE	"abcdefghijklmnopqrstuvwxyz"
#define DIGITS		"0123456789"
#define HEX_DIGITS	DIGITS "abcdef"

struct event {
	const char *name;
	/* The kernel's name for the PMU, without "uncore_" */
	const char *unit;
	__u64 terms[IIO_CUSTOM_TERMS];
	const char *notes[IIO_CUSTOM_NOTES];
	/* The general-purpose counters that can count it, as a mask; 0 if not known */
	__u64 counters;
	/* The last erratum that changed it */
	const char *erratum;
	struct place place;
};

/* Returns IIO_CUSTOM_TERMS if no term is spelt so. */
enum iio_custom_term find_term(const char *spelling);

/* Sets a term, a note, "unit", "counters" or "erratum", from a table's "key=value". */
void event_assign(struct event *event, char *assignment);

/* Fails unless sysfs and perf can take the event's name, values and notes. */
void event_check(const struct event *event);
void check_label(const struct place *place, const char *what, const char *label);

bool same_text(const char *a, const char *b);
/* Whether the two count the same thing; their sampling periods may differ. */
bool same_encoding(const struct event *a, const struct event *b);
void event_print(FILE *file, const struct event *event);

#endif /* IIO_CUSTOM_EVENT_H */
