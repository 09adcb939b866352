// SPDX-License-Identifier: GPL-2.0
/* Imports the pmu-events data of a Linux source tree. */
#include <dirent.h>
#include <regex.h>
#include <stdlib.h>

#include "import.h"

#define X86_EVENTS	"tools/perf/pmu-events/arch/x86"
#define VENDOR		"GenuineIntel-"

/* As in perf, the pattern is tried on the id with its stepping and without. */
static struct cpus matching_cpus(const struct place *place, const char *pattern)
{
	struct cpu cpu = { .family = strtoul(pattern, NULL, 10) };
	struct cpus cpus = { };
	regex_t compiled;
	char id[32];

	if (regcomp(&compiled, format_text("^(%s)(-.)?$", pattern), REG_EXTENDED | REG_NOSUB))
		fail(place, "'%.60s' is not a regular expression", pattern);
	for (cpu.model = 0; cpu.model < CPU_MODELS; cpu.model++) {
		for (unsigned int stepping = 0; stepping < CPU_STEPPINGS; stepping++) {
			snprintf(id, sizeof(id), "%u-%X-%X", cpu.family, cpu.model, stepping);
			cpu.steppings = !regexec(&compiled, id, 0, NULL, 0) << stepping;
			cpus_add(&cpus, cpu);
		}
	}
	regfree(&compiled);
	if (!cpus.count)
		fail(place, "'%.60s' matches no CPU", pattern);
	return cpus;
}

static int is_event_list(const struct dirent *entry)
{
	return ends_with(entry->d_name, ".json") && strcmp(entry->d_name, "metricgroups.json");
}

static void read_model(struct table *table, const char *directory, const struct errata *errata)
{
	struct dirent **names;
	int count = scandir(directory, &names, is_event_list, alphasort);

	for (int i = 0; i < count; i++) {
		struct text text = read_text(format_text("%s/%s", directory, names[i]->d_name));

		read_json(table, &text);
	}
	if (!table->count)
		fail(&table->place, "no events in %s", directory);
	for (size_t i = 0; i < table->count; i++)
		apply_errata(errata, table->name, &table->events[i]);
	table_settle(table, CLASH_FAILS);
}

static struct table *table_named(struct tables *tables, const struct table *row)
{
	for (size_t i = 0; i < tables->count; i++) {
		if (!strcmp(tables->list[i].name, row->name))
			return &tables->list[i];
	}
	return tables_add(tables, row);
}

struct tables import_linux(const char *tree, const struct errata *errata)
{
	struct text map = read_text(format_text("%s/" X86_EVENTS "/mapfile.csv", tree));
	struct tables tables = { };
	char *rest;

	while ((rest = next_statement(&map))) {
		const char *pattern = next_word(&rest, ",");
		struct table row = { .place = map.place };
		struct cpus cpus;

		if (!pattern || !starts_with(pattern, VENDOR))
			continue;
		row.version = next_word(&rest, ",");
		row.name = next_word(&rest, ",");
		if (!row.name || !consists_of(row.name, LOWER_CASE DIGITS "-"))
			fail(&map.place, "expected 'pattern,version,directory,type'");
		check_label(&map.place, "version", row.version);
		cpus = matching_cpus(&map.place, pattern + strlen(VENDOR));
		cpus_add_all(&table_named(&tables, &row)->cpus, &cpus);
	}
	if (!tables.count)
		fail(&(struct place){ map.place.path }, "no Intel CPU");

	for (struct table *table = tables.list; table < tables.list + tables.count; table++)
		read_model(table, format_text("%s/" X86_EVENTS "/%s", tree, table->name), errata);
	return tables;
}
