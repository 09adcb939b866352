/* SPDX-License-Identifier: GPL-2.0 */
/* Waits for the next sample or for a signal, with no handlers and no drift. */
#ifndef TICKER_H
#define TICKER_H

#include <signal.h>

/* Blocks the signals that ticker_wait() reports. @before, if given, gets the old mask. */
void ticker_start(unsigned int interval_ms, sigset_t *before);

/* Returns SIGALRM when an interval has passed; else SIGCHLD, SIGHUP, SIGINT or SIGTERM. */
int ticker_wait(siginfo_t *cause);

#endif /* TICKER_H */
