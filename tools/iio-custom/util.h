/* SPDX-License-Identifier: GPL-2.0 */
/* Memory, text and sysfs helpers. Those that can only fail fatally print one line and exit. */
#ifndef UTIL_H
#define UTIL_H

#include <dirent.h>
#include <err.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define __printf(string, first)	__attribute((format(printf, string, first)))
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))
#define NSEC_PER_MSEC		1000000ULL
#define NSEC_PER_SEC		1000000000ULL
#define EXIT_USAGE		2
#define MAX_CPUS		8192

#define die(...)		errx(EXIT_FAILURE, __VA_ARGS__)
#define die_errno(...)		err(EXIT_FAILURE, __VA_ARGS__)

void *must(void *allocated);
void *new_array(size_t count, size_t size);

/* Adds a zeroed element to an array that started empty, and returns the array. */
void *grow(void *array, size_t *count, size_t size);

/* The same for a variable; gives the new element. */
#define append(array, count) ({					\
	__typeof__(array) *_array = &(array);			\
	size_t *_count = &(count);				\
								\
	*_array = grow(*_array, _count, sizeof(**_array));	\
	*_array + *_count - 1;					\
})

__printf(1, 2) char *new_text(const char *format, ...);

/* Adds @word to a list of words with spaces between, which starts as NULL */
void append_word(char **list, const char *word);

/* A copy in which each byte outside printable ASCII is spelled \xNN */
char *printable(const char *text);

/* As the content of an element */
void print_xml(FILE *file, const char *text);

/* "12.3 MB/s" or, if not @bytes, "12.3 M/s", in powers of 1000 */
#define RATE_SIZE 32
char *format_rate(char text[RATE_SIZE], double per_second, bool bytes);

/* Like warnx(), but never says the same thing twice, and nothing after mute_warnings() */
__printf(1, 2) void warn_once(const char *format, ...);
void mute_warnings(void);

void flush_or_die(FILE *file);
__u64 now_ns(void);

/* A file's first line; NULL if it cannot be read */
__printf(1, 2) char *sysfs_try_read(const char *format, ...);
__printf(1, 2) char *sysfs_read(const char *format, ...);

/* A file's number in C notation; @absent if it cannot be read */
__printf(2, 3) long sysfs_number(long absent, const char *format, ...);

/* A symbolic link's target; NULL if there is none */
__printf(1, 2) char *sysfs_link(const char *format, ...);

/* The next entry but "." and "..". At the end closes @dir, which may be NULL, and gives NULL. */
const char *next_entry(DIR *dir);

/* Steps through a list such as "0-3,8" */
bool next_range(const char **list, unsigned long *first, unsigned long *last);

/* The bits that such a list names */
__u64 list_to_mask(const char *list);

#endif /* UTIL_H */
