// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: spend ROUNDS WORK SHELL_COMMAND [WORK SHELL_COMMAND]...
 *
 * The cost of commands that end by themselves. Each round runs them all in turn.
 */
#include <err.h>

#include "cost.h"
#include "lib/sysfs.h"

int main(int argc, char **argv)
{
	int rounds = argc > 3 ? atoi(argv[1]) : 0, works = argc / 2 - 1;
	struct cost costs[argc][ROUNDS];

	if (rounds < 1 || rounds > ROUNDS || argc % 2)
		errx(2, "usage: spend ROUNDS WORK SHELL_COMMAND...");
	memset(costs, 0, sizeof(costs));
	for (int round = 0; round < rounds; round++) {
		for (int i = 0; i < works; i++) {
			settle();
			cost_begin(&costs[i][round]);
			if (shell("exec %s >/dev/null", argv[3 + 2 * i]))
				errx(1, "failed: %s", argv[3 + 2 * i]);
			cost_end(&costs[i][round]);
		}
	}
	for (int i = 0; i < works; i++)
		record_cost(argv[2 + 2 * i], cost_median(costs[i], rounds));
	return 0;
}
