// SPDX-License-Identifier: GPL-2.0
/* What holds for any events: from a file to the importer, to the packer, to the module. */
#include "kselftest_harness.h"

#include "support.h"

TEST(any_spelling_of_any_format_reads_back)
{
	for (unsigned int round = 0; round < rounds(1000); round++) {
		enum format format = round % FORMATS;
		struct table table = random_table(format, 1 + random_below(12));
		struct bytes text = render(&table, format);
		struct table read = read_event_file(scratch_file(text.data, text.size)).table;

		ASSERT_EQ(table.count, read.count) TH_LOG("%s", text.data);
		for (size_t i = 0; i < table.count; i++) {
			ASSERT_TRUE(same_event(&table.events[i], &read.events[i]))
				TH_LOG("%s", text.data);
			event_check(&read.events[i]);
		}
	}
}

static struct cpu random_cpu(void)
{
	return (struct cpu){ 6, random_below(3), 1 + random_below(15) };
}

static bool names_cpu(const struct table *table, unsigned int model, unsigned int stepping)
{
	for (size_t i = 0; i < table->cpus.count; i++) {
		if (table->cpus.list[i].model == model &&
		    table->cpus.list[i].steppings >> stepping & 1)
			return true;
	}
	return false;
}

static bool replaces(const struct event *a, const struct event *b)
{
	bool both_uncore = strncmp(a->unit, "cpu", 3) && strncmp(b->unit, "cpu", 3);

	return !strcmp(a->name, b->name) && (both_uncore || !strcmp(a->unit, b->unit));
}

/* The slow and obvious way: each event in turn replaces its namesake, or is added. */
static struct table overlay(const struct tables *tables, unsigned int model, unsigned int stepping)
{
	struct table wanted = { };

	for (size_t t = 0; t < tables->count; t++) {
		const struct table *table = &tables->list[t];

		for (size_t i = 0; names_cpu(table, model, stepping) && i < table->count; i++) {
			size_t at = 0;

			while (at < wanted.count &&
			       !replaces(&table->events[i], &wanted.events[at]))
				at++;
			if (at == wanted.count)
				table_add(&wanted, &table->events[i]);
			wanted.events[at] = table->events[i];
		}
	}
	return wanted;
}

TEST(each_cpu_unpacks_the_last_word_of_its_tables)
{
	for (unsigned int round = 0; round < rounds(150); round++) {
		struct tables tables = { };
		struct bytes catalogue;

		for (unsigned int left = 1 + random_below(4); left; left--) {
			struct table table = random_table(TABLE, 1 + random_below(30));

			table.cpus = (struct cpus){ };
			cpus_add(&table.cpus, random_cpu());
			cpus_add(&table.cpus, random_cpu());
			tables_add(&tables, &table);
		}
		catalogue = pack_catalogue(&tables);

		for (unsigned int id = 0; id < 4 * 5; id++) {
			struct table wanted = overlay(&tables, id / 5, id % 5);
			struct table got = unpack_cpu(catalogue, 6, id / 5, id % 5);

			ASSERT_EQ(wanted.count, got.count);
			ASSERT_EQ(!wanted.count, !got.version);
			for (size_t i = 0; i < wanted.count; i++)
				ASSERT_TRUE(same_event(&wanted.events[i],
						       table_find(&got, &wanted.events[i])));
		}
	}
}

TEST(a_corrected_core_event_gets_a_second_name)
{
	struct table table = random_table(NANOBENCH, 2), got;
	struct event second = table.events[1];

	table.events[1].erratum = "user";
	second.name = format_text("intel.%s", second.name);
	got = unpack_cpu(pack_catalogue(&(struct tables){ &table, 1 }), 19, 1, 0);
	ASSERT_EQ(3, got.count);
	EXPECT_TRUE(same_event(&second, table_find(&got, &second)));
}

TEST_HARNESS_MAIN
