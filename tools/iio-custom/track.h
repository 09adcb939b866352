/* SPDX-License-Identifier: GPL-2.0 */
/* The figures of a port, a stack or a sum of ports. They outlive its devices and its events. */
#ifndef TRACK_H
#define TRACK_H

#include "quantity.h"
#include "reading.h"
#include "select.h"

enum track_kind { TRACK_PORT, TRACK_STACK, TRACK_SUM };

/* One quantity of a track */
struct series {
	struct reading last;		/* between the last two samples */
	struct reading total;
	double sum;			/* of the intervals that were counted; it never decreases */

	/* The meter's */
	struct reading step;		/* between the last two reads of the counters */
	struct reading pending;		/* since the last sample */
	struct counter *counters;
	unsigned int nr_counters;
	bool is_explained;		/* the user has been told why it is no exact count */
};

struct track {
	enum track_kind kind;
	__u64 key;			/* tells it from the others of its kind */
	bool is_present;		/* false once its devices have gone */

	/* How it was last seen. The texts are printable, with spaces between their words. */
	unsigned int socket;		/* not for a sum */
	char *where;			/* its port, its root bus, or "sum" */
	char *devices, *names;
	unsigned int nr_devices;
	bool is_on_die;

	/* While it is present */
	struct place place;		/* not for a sum */
	__u64 parts;
	const struct port *port;	/* of a port */
	const struct choice *choice;	/* of a sum */

	struct series series[];		/* one for each quantity */
};

/* Each makes a track present, and sets how it is shown. */
void track_show_port(struct track *track, const struct port *port);
void track_show_stack(struct track *track, struct port *const *ports, size_t count);
void track_show_sum(struct track *track, const struct choice *choice);
void track_free(struct track *track);

static inline bool track_has(const struct track *track, const struct quantity *quantity)
{
	return (track->kind == TRACK_STACK) == quantity->is_per_stack;
}

/* What to show of a quantity, for the whole run or the last interval; NULL if nothing */
const struct reading *track_reading(const struct track *track, size_t quantity, bool total);

bool track_is_idle_on_die(const struct track *track, size_t nr_quantities, bool total);

/* "0000:17:00.0", "0000:17:00.0+2" if two more devices share the port, "stack 0.1" or "sum" */
#define LABEL_SIZE (ADDRESS_SIZE + sizeof("+4294967295"))
char *track_label(char label[LABEL_SIZE], const struct track *track);

/* Its names, or "-", cut to @size with "..." */
char *track_names(char *text, size_t size, const struct track *track);

#endif /* TRACK_H */
