// SPDX-License-Identifier: GPL-2.0
/* Replaces a set of files, or leaves all of them as they were if one cannot be written. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "text.h"

static struct output {
	struct place place;
	char *draft;
	FILE *file;
} *outputs;
static size_t output_count;

static void remove_drafts(void)
{
	for (size_t i = 0; i < output_count; i++)
		unlink(outputs[i].draft);
}

FILE *open_output(const char *path)
{
	struct output output = { { path }, format_text("%s.%d.tmp", path, getpid()) };

	output.file = fopen(output.draft, "wx");
	if (!output.file)
		fail(&output.place, "%s", strerror(errno));
	if (!outputs)
		atexit(remove_drafts);
	outputs = grow(outputs, output_count, sizeof(*outputs));
	outputs[output_count++] = output;
	return output.file;
}

void commit_outputs(void)
{
	for (size_t i = 0; i < output_count; i++) {
		if (ferror(outputs[i].file) || fclose(outputs[i].file))
			fail(&outputs[i].place, "%s", strerror(errno));
	}
	for (size_t i = 0; i < output_count; i++) {
		if (rename(outputs[i].draft, outputs[i].place.path))
			fail(&outputs[i].place, "%s", strerror(errno));
	}
	output_count = 0;
}
