// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "gauge.h"

/* With fewer events, chance moves a ratio by several points. */
#define MIN_EVENTS	1000

#define BYTES_UNIT	"bytes_per_second"
#define RATIO_UNIT	"ratio"

#define NO_UNIT		"the CPU lacks the unit, or the kernel's intel_uncore does not drive it"
#define NO_EVENT	"this CPU, or this kernel, cannot count it"
#define NOT_TOGETHER	"this CPU cannot count its events in the same moments"
#define NO_CPU		"no CPU of the socket is online"
#define NO_TURN		"the run was too short, or other programs hold the counters; see --share"

void gauge_close(struct gauge *gauge)
{
	while (gauge->nr_open)
		close(gauge->fds[--gauge->nr_open]);
}

static const char *find_events(struct gauge *gauge)
{
	const struct figure *figure = gauge->figure;

	for (unsigned int i = 0; i < MAX_EVENTS && figure->events[i]; i++) {
		gauge->aliases[i] = pmu_find_alias_on(figure->pmu, figure->events[i]);
		if (!gauge->aliases[i])
			return sysfs_number(0, ALL_PMUS_DIR "/%s/type", figure->pmu) ? NO_EVENT :
										       NO_UNIT;
	}
	if (figure->form == FORM_MEAN)
		gauge->unit = gauge->aliases[0]->unit ?: "cycles";
	return NULL;
}

static const char *open_events(struct gauge *gauge, struct place place, bool nice)
{
	int cpu = pmu_cpu(place);

	if (cpu < 0)
		return NO_CPU;
	for (unsigned int i = 0; i < MAX_EVENTS && gauge->aliases[i]; i++) {
		struct perf_event_attr attr = gauge->figure->scope == SCOPE_SOCKET ?
					      pmu_die_event(gauge->aliases[i]) :
					      pmu_event(gauge->aliases[i], place);

		attr.config |= nice ? IIO_CUSTOM_NICE : 0;
		if (!strcmp(gauge->figure->pmu, IIO_CUSTOM_PMU_NAME))
			attr.config2 |= IIO_CUSTOM_QUIET;
		gauge->fds[i] = pmu_open(&attr, cpu, i ? gauge->fds[0] : -1);
		if (gauge->fds[i] < 0 && errno == EINVAL && i)
			return NOT_TOGETHER;
		if (gauge->fds[i] < 0)
			return errno == EBUSY ? NO_TURN : strerror(errno);
		gauge->values[gauge->nr_open++] = 0;
	}
	gauge->enabled = 0;
	gauge->running = 0;
	pmu_enable(gauge->fds[0]);
	return NULL;
}

void gauge_open(struct gauge *gauge, const struct figure *figure, struct place place, bool nice)
{
	if (gauge->nr_open)
		return;
	gauge->figure = figure;
	gauge->unit = figure->form == FORM_BYTES ? BYTES_UNIT : RATIO_UNIT;
	gauge->obstacle = find_events(gauge) ?: open_events(gauge, place, nice);
	if (gauge->obstacle)
		gauge_close(gauge);
}

void gauge_read(struct gauge *gauge)
{
	const struct group_values *now;
	double above = 0, below = 0;
	__u64 enabled, running;

	gauge->last = (struct fraction) {};
	if (!gauge->nr_open)
		return;
	now = pmu_read(gauge->fds[0], gauge->nr_open);
	/* When the last CPU of a die goes, the kernel breaks up its groups and stops their time. */
	if (!now || now->enabled == gauge->enabled) {
		gauge_close(gauge);
		gauge->obstacle = NO_CPU;
		return;
	}
	for (unsigned int i = 0; i < gauge->nr_open; i++) {
		*(i ? &below : &above) += (now->values[i] - gauge->values[i]) *
					  gauge->aliases[i]->scale;
		gauge->values[i] = now->values[i];
	}
	if (gauge->figure->form == FORM_REST)
		above = MAX(below - above, 0);
	enabled = now->enabled - gauge->enabled;
	running = now->running - gauge->running;
	gauge->enabled = now->enabled;
	gauge->running = now->running;

	gauge->last.above = reading_of(above, enabled, running);
	gauge->last.below = reading_of(below, enabled, running);
	gauge->last.seen = below;
	reading_extend(&gauge->total.above, &gauge->last.above);
	reading_extend(&gauge->total.below, &gauge->last.below);
	gauge->total.seen += below;
}

struct value rate_value(const struct reading *reading)
{
	bool is_known = reading && reading_is_known(reading);

	return (struct value) {
		.is_known = is_known,
		.number = is_known ? reading_rate(reading) : 0,
		.unit = BYTES_UNIT,
		.share = reading ? reading_share(reading) : 0,
		.obstacle = is_known ? NULL : NO_TURN,
	};
}

struct value gauge_value(const struct gauge *gauge, bool total)
{
	const struct fraction *fraction = total ? &gauge->total : &gauge->last;
	struct value value = rate_value(&fraction->above);

	value.unit = gauge->unit;
	if (!fraction->above.running) {
		value.obstacle = gauge->obstacle ?: NO_TURN;
	} else if (gauge->figure->form != FORM_BYTES) {
		value.obstacle = NULL;
		value.is_known = fraction->seen >= MIN_EVENTS && fraction->below.amount;
		value.number = value.is_known ? fraction->above.amount / fraction->below.amount : 0;
		/* A group's counters start and stop some microseconds apart. */
		if (gauge->figure->form != FORM_MEAN)
			value.number = MIN(value.number, 1);
		value.events_per_second = reading_rate(&fraction->below);
	}
	return value;
}

char *value_text(char text[VALUE_SIZE], struct value value)
{
	const char *mark = value.share < 1 ? "~" : "";
	char rate[RATE_SIZE];

	if (!value.is_known)
		snprintf(text, VALUE_SIZE, "-");
	else if (!strcmp(value.unit, BYTES_UNIT))
		snprintf(text, VALUE_SIZE, "%s%.20s", mark, format_rate(rate, value.number, true));
	else if (!strcmp(value.unit, RATIO_UNIT))
		snprintf(text, VALUE_SIZE, "%s%.1f%%", mark, 100 * value.number);
	else
		snprintf(text, VALUE_SIZE, "%s%.0f %s", mark, value.number, value.unit);
	return text;
}
