// SPDX-License-Identifier: GPL-2.0
#include <sys/time.h>

#include "ticker.h"
#include "util.h"

static sigset_t awaited;

void ticker_start(unsigned int interval_ms, sigset_t *before)
{
	struct timeval interval = { interval_ms / 1000, interval_ms % 1000 * 1000 };
	struct itimerval timer = { interval, interval };
	struct sigaction hangup;

	sigemptyset(&awaited);
	sigaddset(&awaited, SIGALRM);
	sigaddset(&awaited, SIGCHLD);
	sigaddset(&awaited, SIGINT);
	sigaddset(&awaited, SIGTERM);
	/* A blocked signal arrives even if it is ignored, which would defeat nohup. */
	if (!sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler != SIG_IGN)
		sigaddset(&awaited, SIGHUP);
	signal(SIGCHLD, SIG_DFL);

	if (sigprocmask(SIG_BLOCK, &awaited, before) || setitimer(ITIMER_REAL, &timer, NULL))
		die_errno("cannot start a timer");
}

int ticker_wait(siginfo_t *cause)
{
	int number;

	do {
		number = sigwaitinfo(&awaited, cause);
	} while (number < 0);
	return number;
}
