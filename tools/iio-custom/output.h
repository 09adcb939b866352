/* SPDX-License-Identifier: GPL-2.0 */
/* Where stat writes */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdio.h>

/* The file @path, or standard output for NULL. */
FILE *output_open(const char *path);

/* Exits if the output cannot be written: in silence, as SIGPIPE would, if its reader has left. */
void output_flush(FILE *file);

#endif /* OUTPUT_H */
