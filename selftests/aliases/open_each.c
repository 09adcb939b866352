// SPDX-License-Identifier: GPL-2.0
/* Opens each PMU/ALIAS of standard input, and fails if there is none or one does not open. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/event.h"

static int first_cpu(const char *pmu)
{
	char list[256];

	if (file_read(list, sizeof(list), PMU_DIR "/%s/cpumask", pmu) ||
	    file_read(list, sizeof(list), PMU_DIR "/%s/cpus", pmu))
		return atoi(list);
	return 0;
}

int main(void)
{
	int opened = 0, failed = 0, held = -1;
	char pmu[128], alias[256];

	while (scanf(" %127[^/]/%255s", pmu, alias) == 2) {
		struct perf_event_attr attr;
		int fd;

		event_encode(&attr, pmu, alias);
		attr.disabled = 1;
		fd = event_open_attr(&attr, -1, first_cpu(pmu), -1);
		if (fd < 0) {
			fprintf(stderr, "%s/%s/: %s\n", pmu, alias, strerror(-fd));
			failed++;
			continue;
		}
		/* With one always open, the kernel does not set up its PMU anew each time. */
		close(held);
		held = fd;
		opened++;
	}
	return failed || !opened;
}
