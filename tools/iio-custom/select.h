/* SPDX-License-Identifier: GPL-2.0 */
/* Which ports to count, and which devices cannot be counted */
#ifndef SELECT_H
#define SELECT_H

#include "topology.h"

/* One name that the user typed */
struct choice {
	char *name;			/* printable, and one word */
	const struct port **ports;	/* each once */
	size_t nr_ports;
	bool is_whole;			/* nothing under it is missed */
};

/* Printable, and empty where unknown */
struct miss {
	char *address, *names;
	const char *reason;		/* the rest of a sentence about it */
};

struct selection {
	struct choice *choices;
	struct miss *misses;
	size_t nr_choices, nr_misses;
};

/*
 * Marks the ports of the devices in the NULL-terminated @typed as selected, or all ports if it
 * is empty. If @strict, a name of which nothing can be counted ends the program with advice.
 */
struct selection select_ports(struct topology *topology, char *const *typed, bool strict);
void selection_free(struct selection *selection);

/* Names each miss on standard error, once. */
void warn_of_misses(const struct selection *selection);

/* The one device that @typed names; exits with advice if there are more or none */
const struct device *find_device(const struct topology *topology, const char *typed);

/* The disk that @typed names, or one of the device that it names; exits with advice if none */
const struct name *find_disk(const struct topology *topology, const char *typed);

#endif /* SELECT_H */
