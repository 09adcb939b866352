// SPDX-License-Identifier: GPL-2.0
/* The importer's command line. */
#include <getopt.h>
#include <stdlib.h>

#include "import.h"

static const char usage[] =
	"usage: iio-custom-import --tables DIR --linux TREE\n"
	"       iio-custom-import --tables DIR [--cpu CPUS] [--output TABLE] FILE[@CPUS]...\n"
	"\n"
	"DIR is module/events. The first form regenerates its tables from a Linux source\n"
	"tree. The second turns perf or Intel JSON, nanoBench configs and PCM opCode files\n"
	"into one table. CPUS is a comma list of ids (6-6a), models (icelakex) and, for a\n"
	"hybrid CPU, a core type (cpu_atom); --cpu serves the files that name none.\n";

/* The tag is split so that licence scanners do not take it for this file's. */
#define SPDX "SPDX"
static const char heading[] =
	"# " SPDX "-License-Identifier: GPL-2.0\n"
	"# Made by \"make tables\" from Intel's event lists as Linux carries them,\n"
	"# corrected by " ERRATA_FILE ". Do not edit.\n";

static void regenerate(const char *directory, const char *tree)
{
	struct errata errata = read_errata(format_text("%s/" ERRATA_FILE, directory));
	struct tables tables = import_linux(tree, &errata);

	for (size_t i = 0; i < tables.count; i++) {
		const struct table *table = &tables.list[i];
		FILE *file = open_output(format_text("%s/%s" TABLE_SUFFIX, directory, table->name));

		fputs(heading, file);
		table_print(file, table);
	}
}

static void convert(const char *directory, char **files, const char *cpus, const char *output)
{
	struct base base = read_base(directory);
	struct tables tables = import_files(files, cpus, &base);
	FILE *file = output ? open_output(output) : stdout;

	for (size_t i = 0; i < tables.count; i++) {
		const struct table *table = &tables.list[i];

		table_print(file, table);
		if (!output)
			continue;
		printf("%s: %zu events for", table->place.path, table->count);
		cpus_print(stdout, &table->cpus);
		printf(" (%s)\n", table->name);
	}
	if (fflush(stdout) || ferror(stdout))
		fail(&(struct place){ "standard output" }, "cannot be written");
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "tables", required_argument, NULL, 't' },
		{ "linux", required_argument, NULL, 'l' },
		{ "cpu", required_argument, NULL, 'c' },
		{ "output", required_argument, NULL, 'o' },
		{ "help", no_argument, NULL, 'h' },
		{ }
	};
	const char *directory = NULL, *tree = NULL, *cpus = NULL, *output = NULL;
	int option;

	while ((option = getopt_long(argc, argv, "t:l:c:o:h", options, NULL)) != -1) {
		switch (option) {
		case 't':
			directory = optarg;
			break;
		case 'l':
			tree = optarg;
			break;
		case 'c':
			cpus = optarg;
			break;
		case 'o':
			output = optarg;
			break;
		case 'h':
			fputs(usage, stdout);
			return EXIT_SUCCESS;
		default:
			fputs(usage, stderr);
			return 2;
		}
	}
	if (!directory || (tree ? optind < argc || cpus || output : optind == argc)) {
		fputs(usage, stderr);
		return 2;
	}

	if (tree)
		regenerate(directory, tree);
	else
		convert(directory, argv + optind, cpus, output);
	commit_outputs();
	return EXIT_SUCCESS;
}
