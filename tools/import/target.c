// SPDX-License-Identifier: GPL-2.0
/* Works out which CPUs a file is for, from the user's words or from its path. */
#include <stdlib.h>

#include "import.h"

/* Intel names a hybrid CPU's lists after the cores, as in lunarlake_lioncove_core.json. */
static const struct {
	const char *part_of_name;
	const char *core_type;
} core_names[] = {
	{ "arrowlake_crestmont_", "cpu_lowpower" },
	{ "cove_", "cpu_core" },
	{ "mont_", "cpu_atom" },
	{ "wolf_", "cpu_atom" },
};

static bool add_model(struct target *target, const char *name, const struct base *base)
{
	for (size_t i = 0; i < base->tables.count; i++) {
		if (!strcasecmp(base->tables.list[i].name, name)) {
			cpus_add_all(&target->cpus, &base->tables.list[i].cpus);
			return true;
		}
	}
	return false;
}

struct target parse_target(const struct place *place, const char *words, const struct base *base)
{
	char *rest = lower(format_text("%s", words)), *word;
	struct target target = { };

	while ((word = next_word(&rest, BLANKS ","))) {
		if (iio_custom_is_core_unit(word))
			target.core_type = word;
		else if (!add_model(&target, word, base))
			cpus_parse(&target.cpus, place, word);
	}
	return target;
}

/* Intel's lists start with the model's name, and perf's lie in a directory that has it. */
struct target target_of_path(const char *path, const struct base *base)
{
	char *directory = realpath(path, NULL) ?: format_text("%s", path);
	const char *name = basename(path);
	struct target target = { };

	if (strrchr(directory, '/'))
		*strrchr(directory, '/') = '\0';
	if (!add_model(&target, format_text("%.*s", (int)strcspn(name, "_."), name), base))
		add_model(&target, basename(directory), base);

	for (size_t i = 0; i < ARRAY_SIZE(core_names) && !target.core_type; i++) {
		if (strcasestr(name, core_names[i].part_of_name))
			target.core_type = core_names[i].core_type;
	}
	return target;
}
