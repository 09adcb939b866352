/* SPDX-License-Identifier: GPL-2.0 */
/* Runs the command that follows "--". */
#ifndef CHILD_H
#define CHILD_H

#include <signal.h>

/* Starts @command with the signals in @mask blocked. Exits as a shell would if it cannot. */
pid_t child_start(char **command, const sigset_t *mask);

/* The status that a shell reports for what waitpid() gave */
int shell_status(int how);

#endif /* CHILD_H */
