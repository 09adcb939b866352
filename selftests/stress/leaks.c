// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <unistd.h>

#include "leaks.h"
#include "lib/sysfs.h"

#define KMEMLEAK	DEBUG_DIR "/kmemleak"
/* It overlooks younger objects. */
#define MIN_AGE_S	5

bool nothing_leaked(void)
{
	char report[4096];

	if (!file_exists(KMEMLEAK))
		return true;
	sleep(MIN_AGE_S + 1);

	/* An object is reported once two scans have found it unchanged. */
	if (file_write("scan", KMEMLEAK) || file_write("scan", KMEMLEAK) ||
	    !file_read(report, sizeof(report), KMEMLEAK))
		return false;
	fputs(report, stderr);
	return !*report;
}
