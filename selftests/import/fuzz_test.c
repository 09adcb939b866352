// SPDX-License-Identifier: GPL-2.0
/*
 * Damaged input is refused or read, and never trips a sanitizer. For a longer
 * run, set SEED and ROUNDS.
 */
#include "kselftest_harness.h"

#include "support.h"

#define LONGEST_INSERT	300

static const char * const tokens[] = {
	"=", ",", ".", "#", "\n", "\"", "{", "}", "[", "]", ":", "(", ")", "0x", "-1", "\xff", "%n",
	"\\u0000", "99999999999999999999", "null", " ", "->", "&=", "table x\n", "unit cpu\n",
	"cpus 6-55-[0f]\n", "# family-model in {6-3C", "# DisplayModel of 06_57H\n", ":request=",
	":response=", "\"Counter\": \"FIXED\",", "\"CounterType\": \"FREERUN\",", "\"Events\":",
	"\"MetricExpr\": 1,", "\"ScaleUnit\": \"1e999\",", ",divider=0", "erratum=a",
};

static struct bytes splice(struct bytes bytes, size_t at, size_t cut, const void *text, size_t size)
{
	struct bytes result = { malloc(bytes.size - cut + size), bytes.size - cut + size };

	memcpy(result.data, bytes.data, at);
	memcpy(result.data + at, text, size);
	memcpy(result.data + at + size, bytes.data + at + cut, bytes.size - at - cut);
	free(bytes.data);
	return result;
}

/* The result has no spare byte, so that reading past its end is caught. */
static struct bytes damage(struct bytes bytes)
{
	for (unsigned int left = 1 + random_below(3); left && bytes.size; left--) {
		const char *token = tokens[random_below(ARRAY_SIZE(tokens))];
		size_t at = random_below(bytes.size), cut = random_below(bytes.size - at + 1);
		char filler[LONGEST_INSERT];

		memset(filler, random_below(2) ? bytes.data[at] : random_below(256),
		       sizeof(filler));
		switch (random_below(5)) {
		case 0:
			bytes = splice(bytes, at, 1, filler, 1);
			break;
		case 1:
			bytes = splice(bytes, at, 0, filler, random_below(sizeof(filler)));
			break;
		case 2:
			bytes = splice(bytes, at, random_below(2) ? cut : cut % 8, "", 0);
			break;
		default:
			bytes = splice(bytes, at, cut % 3, token, strlen(token));
		}
	}
	return bytes;
}

static bool accepted(void (*read)(char *path, void *result), struct bytes text, void *result)
{
	char *path = scratch_file(text.data, text.size);
	struct refusal refusal;

	free(text.data);
	on_refusal = &refusal;
	if (setjmp(refusal.resume)) {
		on_refusal = NULL;
		return false;
	}
	read(path, result);
	on_refusal = NULL;
	return true;
}

static void import(char *path, void *tables)
{
	static const struct base no_models;

	*(struct tables *)tables = import_files((char *[]){ path, NULL }, "19-1", &no_models);
}

/* What the importer lets through, the packer must take, and read as the same events. */
TEST(event_files)
{
	unsigned int count = rounds(10000), passed = 0;

	for (unsigned int round = 0; round < count; round++) {
		struct table table = random_table(round % FORMATS, 1 + random_below(3));
		struct tables imported, again = { };
		struct bytes printed;
		struct text text;

		if (!accepted(import, damage(render(&table, round % FORMATS)), &imported))
			continue;
		passed++;
		printed = render(imported.list, TABLE);
		text = read_text(scratch_file(printed.data, printed.size));
		tables_read(&again, &text);
		ASSERT_EQ(imported.list->count, again.list->count);
		for (size_t i = 0; i < again.list->count; i++)
			ASSERT_TRUE(same_event(&imported.list->events[i], &again.list->events[i]));
		pack_catalogue(&again);
	}
	EXPECT_GT(passed, count / 50);
	EXPECT_LT(passed, count / 2);
}

static void use_errata(char *path, void *unused)
{
	struct event event = { "a.b", "cpu", { [TERM_UMASK] = 1 } };
	struct errata errata = read_errata(path);

	apply_errata(&errata, "m", &event);
}

TEST(errata)
{
	static const char text[] = "erratum e\nreason r\nfor cpu l m\n"
				   "a.* event=0,umask&=3 -> umask=2,unit=cha,unusable=why\n";
	unsigned int count = rounds(5000), passed = 0;

	for (unsigned int round = 0; round < count; round++)
		passed += accepted(use_errata, damage((struct bytes){ (__u8 *)strdup(text),
								      strlen(text) }), NULL);
	EXPECT_GT(passed, count / 50);
	EXPECT_LT(passed, count);
}

TEST(packed_catalogues)
{
	unsigned int count = rounds(5000), found = 0;

	for (unsigned int round = 0; round < count; round++) {
		struct table table = random_table(TABLE, 1 + random_below(8));
		struct bytes catalogue = damage(pack_catalogue(&(struct tables){ &table, 1 }));

		table = unpack_cpu(catalogue, 19, 1, 0);
		found += table.count > 0;
		for (size_t i = 0; i < table.count; i++)
			ASSERT_LT(strlen(table.events[i].name), IIO_CUSTOM_NAME_SIZE);
		free(catalogue.data);
	}
	EXPECT_GT(found, count / 50);
}

TEST_HARNESS_MAIN
