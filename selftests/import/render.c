// SPDX-License-Identifier: GPL-2.0
/* Writes events in each format that the importer reads, never twice alike. */
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

#include "support.h"

static FILE *out;
static const char *line_end;

static const char *gap(void)
{
	static const char * const gaps[] = { "", "", " ", "\t", "  " };

	return gaps[random_below(ARRAY_SIZE(gaps))];
}

/* Within a JSON string a tab is not allowed. */
static const char *blank(void)
{
	return random_below(2) ? " " : "";
}

static __printf(1, 2) void put(const char *format, ...)
{
	int (*change_case)(int) = random_below(2) ? toupper : tolower;
	va_list arguments;
	char text[512];

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	for (const char *c = text; *c; c++)
		fputc(change_case(*c), out);
}

static void end_line(void)
{
	do {
		fprintf(out, "%s%s", gap(), line_end);
	} while (!random_below(4));
	fputs(gap(), out);
}

static void put_number(__u64 value)
{
	static const char * const spellings[] = { "%llu", "0x%llx", "0x%08llx" };

	put(spellings[random_below(ARRAY_SIZE(spellings))], value);
}

static void json_key(const char *key)
{
	put(",");
	end_line();
	put("\"%s\"%s:%s", key, gap(), gap());
}

static void json_number(const char *key, __u64 value)
{
	if (!value && random_below(2))
		return;
	json_key(key);
	put("\"%s", blank());
	put_number(value);
	put("\"");
}

static void json_text(const char *key, const char *text)
{
	json_key(key);
	put("\"%s\"", text);
}

static void json_extra_register(const char *index, __u64 value)
{
	if (!value)
		return;
	json_text("MSRIndex", index);
	json_number("MSRValue", value);
}

static void json_perf_fields(const struct event *event)
{
	const __u64 *terms = event->terms;
	__u64 folded = terms[TERM_FC_MASK] << 24 | terms[TERM_CH_MASK] << 12;

	json_number("EventCode", terms[TERM_EVENT]);
	json_number("UMask", terms[TERM_UMASK] | (random_below(2) ? folded : 0));
	json_text("Filter", format_text("config1=%#llx,%sfilter_opc=%llu", terms[TERM_CONFIG1],
					blank(), terms[TERM_FILTER_OPC]));
	if (event->notes[NOTE_SCALE]) {
		json_key("ScaleUnit");
		fprintf(out, "\"%s%s%s\"", event->notes[NOTE_SCALE], blank(),
			event->notes[NOTE_SCALE_UNIT] ?: "");
	}
}

static void json_intel_fields(const struct event *event)
{
	const __u64 *terms = event->terms;

	json_text("EventCode", format_text("0x%02llx%s", terms[TERM_EVENT] & 0xff,
					   random_below(2) ? ", 0xBB" : ""));
	json_number("ExtSel", terms[TERM_EVENT] >> 8);
	json_number("UMask", terms[TERM_UMASK] & 0xff);
	json_number("UMaskExt", terms[TERM_UMASK] >> 8 | terms[TERM_FC_MASK] << 16 |
				terms[TERM_CH_MASK] << 4);
	json_text("Filter", terms[TERM_CONFIG1] ? "Filter1" : "na");
	json_number("FILTER_VALUE", terms[TERM_CONFIG1] >> 32);
}

static void json_event(const struct event *event, enum format format)
{
	const __u64 *terms = event->terms;
	const char *unit = event->unit;

	if (random_below(2))
		unit = !strcmp(unit, "cbox") ? "CBO" : !strcmp(unit, "qpi") ? "QPI LL" : unit;

	put("{\"EventName\": \"%s\"", event->name);
	if (strcmp(unit, "cpu"))
		json_text("Unit", unit);
	json_text("BriefDescription", "Text with {braces}, [brackets] and a # sign");
	if (format == PERF_JSON)
		json_perf_fields(event);
	else
		json_intel_fields(event);
	json_number("PortMask", terms[TERM_CH_MASK]);
	json_number("FCMask", terms[TERM_FC_MASK]);
	json_number("CounterMask", terms[TERM_CMASK]);
	json_number("Invert", terms[TERM_INV]);
	json_number("EdgeDetect", terms[TERM_EDGE]);
	json_number("AnyThread", terms[TERM_ANY]);
	json_number("SampleAfterValue", terms[TERM_PERIOD]);
	json_extra_register("0x1a6,0x1a7", terms[TERM_OFFCORE_RSP]);
	json_extra_register("0x3F6", terms[TERM_LDLAT]);
	json_extra_register("0x3F7", terms[TERM_FRONTEND]);
	put("}");
}

static void assignment(const char *separator, const char *key, __u64 value)
{
	if (!value)
		return;
	put("%s%s%s%s%s=%s", gap(), separator, gap(), key, gap(), gap());
	put_number(value);
}

static void nanobench_event(const struct event *event)
{
	const __u64 *terms = event->terms;

	put("%02llx.%02llx", terms[TERM_EVENT], terms[TERM_UMASK]);
	put("%s%s", terms[TERM_EDGE] ? ".EDG" : "", terms[TERM_INV] ? ".INV" : "");
	assignment(".", "CMSK", terms[TERM_CMASK]);
	assignment(".", "CTR", random_below(4));
	assignment(".", random_below(2) ? "MSR_RSP0" : "MSR_RSP1", terms[TERM_OFFCORE_RSP]);
	assignment(".", "MSR_3F6H", terms[TERM_LDLAT]);
	assignment(".", "MSR_PF", terms[TERM_FRONTEND]);
	put("%s%s", terms[TERM_ANY] ? ".AnyT" : "", random_below(2) ? ".TakenAlone" : "");
	put("%c%s%s", " \t"[random_below(2)], gap(), event->name);
}

static void pcm_event(const struct event *event)
{
	const char *separator = random_below(2) ? "," : ";";
	char *column = format_text("%s", event->name + strlen("pcm."));
	char *row = strchr(column, '.');
	const __u64 *terms = event->terms;

	*row++ = '\0';
	for (char *c = column; *c; c++)
		*c = *c == '_' ? ' ' : *c;

	put("ev_sel=%#llx", terms[TERM_EVENT]);
	assignment(separator, "ctr", random_below(4));
	assignment(separator, "umask", terms[TERM_UMASK]);
	assignment(separator, "ch_mask", terms[TERM_CH_MASK]);
	assignment(separator, "fc_mask", terms[TERM_FC_MASK]);
	assignment(separator, "edge_det", terms[TERM_EDGE]);
	assignment(separator, "invert", terms[TERM_INV]);
	assignment(separator, "thresh", terms[TERM_CMASK]);
	assignment(separator, "multiplier", random_below(2));
	put("%shname=%s%svname=%s%s", separator, column, separator, row,
	    random_below(2) ? " (1st x16/x8)" : "");
}

static void put_events(const struct table *table, enum format format)
{
	bool json = format == PERF_JSON || format == INTEL_JSON;

	put("%s", format == INTEL_JSON ? "{\"Header\": {\"Version\": \"1\"}, \"Events\": [" :
		  json ? "[" : "# A title");
	for (size_t i = 0; i < table->count; i++) {
		put("%s", json && i ? "," : "");
		end_line();
		if (json)
			json_event(&table->events[i], format);
		else if (format == NANOBENCH)
			nanobench_event(&table->events[i]);
		else
			pcm_event(&table->events[i]);
	}
	put("%s", format == INTEL_JSON ? "]}" : json ? "]" : "");
}

struct bytes render(const struct table *table, enum format format)
{
	static const char * const line_ends[] = { "\n", "\r\n", "\r" };
	struct bytes bytes = { };

	out = open_memstream((char **)&bytes.data, &bytes.size);
	line_end = line_ends[random_below(ARRAY_SIZE(line_ends))];
	fputs(random_below(2) ? "\xef\xbb\xbf" : "", out);
	if (random_below(2))
		end_line();
	if (format == TABLE)
		table_print(out, table);
	else
		put_events(table, format);
	if (random_below(2))
		end_line();
	fclose(out);
	return bytes;
}
