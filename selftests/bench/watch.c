// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: watch WORK INTERVAL_MS MARKER COMMAND...
 *
 * What a monitoring command costs to start, and to keep running.
 */
#include <err.h>

#include "child.h"

int main(int argc, char **argv)
{
	struct child child;

	if (argc < 5)
		errx(2, "usage: watch WORK INTERVAL_MS MARKER COMMAND...");
	child_measure(&child, argv[1], argv + 4, argv[3], atoi(argv[2]) * MS);
	child_stop(&child);
	return 0;
}
