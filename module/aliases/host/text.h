/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Reading text files for the host programs. Those run for a moment, so every
 * fault ends the program and memory is left for exit() to reclaim.
 */
#ifndef IIO_CUSTOM_TEXT_H
#define IIO_CUSTOM_TEXT_H

#include <linux/types.h>
#include <stdbool.h>
#include <stdio.h>

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#endif
#ifndef __printf
#define __printf(text, rest)	__attribute((format(printf, text, rest)))
#endif
#define NORETURN	__attribute((noreturn))

#define FILE_LIMIT_MIB	64
#define BLANKS		" \t\r\n\v\f"

/* A line of 0 stands for the whole file. */
struct place {
	const char *path;
	unsigned int line;
};

struct text {
	char *next;
	struct place place;
};

NORETURN __printf(2, 3) void fail(const struct place *place, const char *format, ...);

void *resize(void *array, size_t count, size_t size);
/* Makes room for one more item at the end of an array that only this function has sized. */
void *grow(void *array, size_t count, size_t size);
__printf(1, 2) char *format_text(const char *format, ...);

char *read_file(const char *path, size_t *size);
/* Reads UTF-8, drops a byte order mark and turns every line end into LF. */
struct text read_text(const char *path);

/* These cut their result out of the text, and return NULL at its end. */
char *next_line(struct text *text);
char *next_statement(struct text *text);
char *next_word(char **rest, const char *separators);
/* Cuts "key = value" in two, returning the value or NULL. */
char *split_pair(char **key);

char *trim(char *string);
char *lower(char *string);
bool consists_of(const char *string, const char *characters);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

/* "0x" makes a number hexadecimal in any @base. */
__u64 parse_number(const struct place *place, const char *what, const char *string, int base);

/* A file appears under its name only when commit_outputs() is reached. */
FILE *open_output(const char *path);
void commit_outputs(void);

#endif /* IIO_CUSTOM_TEXT_H */
