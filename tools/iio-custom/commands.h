/* SPDX-License-Identifier: GPL-2.0 */
/* The subcommands. Each returns the program's exit status. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include <stdbool.h>

enum format { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON };

struct options {
	char **operands;		/* NULL-terminated */
	char **command;			/* what follows "--"; or NULL */
	const char *output, *svg;
	char *events;			/* with commas between; NULL if not given */
	unsigned int interval_ms;	/* 0 if not given, like the count */
	unsigned int count;
	bool all;
	enum format format;
};

int list_command(const struct options *options);
int stat_command(const struct options *options);
int top_command(const struct options *options);
int export_command(const struct options *options);
int events_command(const struct options *options);
int check_command(const struct options *options);

#endif /* COMMANDS_H */
