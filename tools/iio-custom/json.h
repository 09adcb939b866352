/* SPDX-License-Identifier: GPL-2.0 */
/* What the JSON of stat and of list share */
#ifndef JSON_H
#define JSON_H

#include <jansson.h>
#include <string.h>

/* An array of the words of a list with spaces between them */
static inline json_t *json_words(const char *words)
{
	json_t *array = json_array();

	while (*words) {
		size_t length = strcspn(words, " ");

		json_array_append_new(array, json_stringn(words, length));
		words += length + (words[length] == ' ');
	}
	return array;
}

#endif /* JSON_H */
