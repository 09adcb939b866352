// SPDX-License-Identifier: GPL-2.0
/* Files, lines, words and numbers. */
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "text.h"

#define FILE_LIMIT	((size_t)FILE_LIMIT_MIB << 20)
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

static void *allocated(void *memory)
{
	if (!memory)
		fail(&(struct place){ program_invocation_short_name }, "out of memory");
	return memory;
}

void *resize(void *array, size_t count, size_t size)
{
	return allocated(realloc(array, count ? count * size : 1));
}

void *grow(void *array, size_t count, size_t size)
{
	bool full = !(count & (count - 1));

	return full ? resize(array, count ? 2 * count : 1, size) : array;
}

char *format_text(const char *format, ...)
{
	va_list arguments;
	char *string;
	int length;

	va_start(arguments, format);
	length = vasprintf(&string, format, arguments);
	va_end(arguments);
	return allocated(length < 0 ? NULL : string);
}

char *read_file(const char *path, size_t *size)
{
	struct place place = { path };
	FILE *file = fopen(path, "r");
	struct stat status;
	char *bytes = NULL;

	if (!file || fstat(fileno(file), &status))
		fail(&place, "%s", strerror(errno));

	/* A pipe does not tell its size, so one byte more than allowed is asked for. */
	*size = S_ISREG(status.st_mode) ? (size_t)status.st_size : FILE_LIMIT;
	if (*size <= FILE_LIMIT) {
		bytes = resize(NULL, *size + 2, 1);
		*size = fread(bytes, 1, *size + 1, file);
	}
	if (ferror(file))
		fail(&place, "%s", strerror(errno));
	fclose(file);
	if (*size > FILE_LIMIT)
		fail(&place, "larger than the limit of %d MiB", FILE_LIMIT_MIB);
	bytes[*size] = '\0';
	return bytes;
}

struct text read_text(const char *path)
{
	struct place place = { path, 1 };
	size_t size;
	char *start = read_file(path, &size);
	char *end = start + size, *from = start, *to = start;

	if (starts_with(from, BYTE_ORDER_MARK))
		from += strlen(BYTE_ORDER_MARK);
	for (; from < end; from++) {
		if (!*from)
			fail(&place, "a NUL byte; save the file as UTF-8 text");
		if (from[0] == '\r' && from[1] == '\n')
			continue;
		*to = *from == '\r' ? '\n' : *from;
		place.line += *to++ == '\n';
	}
	*to = '\0';
	return (struct text){ start, { path } };
}

char *next_line(struct text *text)
{
	if (!text->next)
		return NULL;
	text->place.line++;
	return trim(strsep(&text->next, "\n"));
}

char *next_statement(struct text *text)
{
	char *line;

	do {
		line = next_line(text);
	} while (line && (!*line || *line == '#'));
	return line;
}

char *next_word(char **rest, const char *separators)
{
	char *word = *rest + strspn(*rest, separators);

	*rest = word + strcspn(word, separators);
	if (**rest)
		*(*rest)++ = '\0';
	return *word ? word : NULL;
}

char *split_pair(char **key)
{
	char *value = *key;

	*key = trim(strsep(&value, "="));
	return value ? trim(value) : NULL;
}

char *trim(char *string)
{
	char *end;

	string += strspn(string, BLANKS);
	for (end = string + strlen(string); end > string && strchr(BLANKS, end[-1]); end--)
		end[-1] = '\0';
	return string;
}

char *lower(char *string)
{
	for (char *c = string; *c; c++)
		*c = tolower((unsigned char)*c);
	return string;
}

bool consists_of(const char *string, const char *characters)
{
	return *string && !string[strspn(string, characters)];
}

bool starts_with(const char *string, const char *prefix)
{
	return !strncasecmp(string, prefix, strlen(prefix));
}

bool ends_with(const char *string, const char *suffix)
{
	size_t length = strlen(string);

	return length >= strlen(suffix) && !strcasecmp(string + length - strlen(suffix), suffix);
}

__u64 parse_number(const struct place *place, const char *what, const char *string, int base)
{
	__u64 number;
	char *end;

	errno = 0;
	number = strtoull(string, &end, starts_with(string, "0x") ? 16 : base);
	if (!isxdigit((unsigned char)*string) || *end)
		fail(place, "%s: '%.60s' is not a number", what, string);
	if (errno)
		fail(place, "%s: %.60s is too wide for 64 bits", what, string);
	return number;
}
