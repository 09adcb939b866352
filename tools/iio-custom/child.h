/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the command that follows "--". */
#ifndef CHILD_H
#define CHILD_H

#include <signal.h>
#include <sys/wait.h>

/* As a shell reports them */
#define EXIT_CANNOT_RUN	126
#define EXIT_NOT_FOUND	127
#define EXIT_SIGNALLED	128

/*
 * Starts @command with the signals in @mask blocked. Exits as a shell would if it cannot. If we
 * exit before the command, it gets SIGTERM and is waited for.
 */
void child_start(char **command, const sigset_t *mask);
void child_signal(int number);

/* Its status as a shell reports it. With WNOHANG in @options, -1 while it runs. */
int child_wait(int options);

#endif /* CHILD_H */
