// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "event.h"
#include "iio_custom.h"

#define SPEC_SIZE	512
#define MAX_GROUP	256
#define GROUP_FORMAT	(EVENT_GROUP_READ | EVENT_ALL_GROUP_READ)
/* The flags that a sibling takes from its leader: the read format and the die */
#define INHERITED	(EVENT_ALL_GROUP_READ | ~0xffU)

/* Takes "A" or "A-B", and the comma after it, off a list. */
static bool next_range(char **list, int *first, int *last)
{
	if (!**list)
		return false;
	*first = strtol(*list, list, 10);
	*last = **list == '-' ? strtol(*list + 1, list, 10) : *first;
	if (**list)
		++*list;
	return true;
}

bool pmu_exists(const char *pmu)
{
	return file_exists(PMU_DIR "/%s", pmu);
}

int pmu_cpus(const char *pmu, int cpus[MAX_DIES])
{
	char text[256], *list = text;
	int first, last, n = 0;

	if (!file_read(text, sizeof(text), PMU_DIR "/%s/cpumask", pmu) &&
	    !file_read(text, sizeof(text), PMU_DIR "/" IIO_CUSTOM_PMU_NAME "/cpumask"))
		errx(1, "%s has no cpumask", pmu);
	while (next_range(&list, &first, &last))
		while (first <= last && n < MAX_DIES)
			cpus[n++] = first++;
	return n;
}

__u64 pmu_format(const char *pmu, const char *term, int *word)
{
	char text[128], *list;
	int first, last;
	__u64 mask = 0;

	if (!strncmp(term, "config", strlen("config")))
		snprintf(text, sizeof(text), "%.7s:0-63", term);
	else if (!file_read(text, sizeof(text), PMU_DIR "/%s/format/%s", pmu, term))
		errx(1, "%s has no alias or term \"%s\"", pmu, term);
	*word = strtol(text + strlen("config"), &list, 10);
	for (list++; next_range(&list, &first, &last);)
		mask |= IIO_CUSTOM_BITS(last, first);
	return mask;
}

static void encode_term(struct perf_event_attr *attr, const char *pmu, const char *term,
			__u64 value)
{
	__u64 *words[] = { &attr->config, &attr->config1, &attr->config2 };
	int word;

	/* Core aliases carry a period, which counting ignores. */
	if (!strcmp(term, "period"))
		return;
	for (__u64 mask = pmu_format(pmu, term, &word); mask; mask &= mask - 1, value >>= 1)
		if (value & 1)
			*words[word] |= mask & -mask;
	if (value)
		errx(1, "the value is too wide for %s/%s", pmu, term);
}

static void encode_terms(struct perf_event_attr *attr, const char *pmu, char *terms, double *scale)
{
	char text[SPEC_SIZE], *value;

	while (terms && *terms) {
		char *name;

		value = strsep(&terms, ",");
		name = strsep(&value, "=");
		if (value || !file_read(text, sizeof(text), PMU_DIR "/%s/events/%s", pmu, name)) {
			encode_term(attr, pmu, name, value ? strtoull(value, NULL, 0) : 1);
			continue;
		}
		encode_terms(attr, pmu, text, scale);
		if (file_read(text, sizeof(text), PMU_DIR "/%s/events/%s.scale", pmu, name))
			*scale = strtod(text, NULL);
	}
}

double event_encode(struct perf_event_attr *attr, const char *pmu, const char *terms)
{
	char copy[SPEC_SIZE];
	double scale = 1;

	*attr = (struct perf_event_attr){
		.size = sizeof(*attr),
		.type = file_number(PMU_DIR "/%s/type", pmu),
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
	snprintf(copy, sizeof(copy), "%s", terms);
	encode_terms(attr, pmu, copy, &scale);
	return scale;
}

int event_open_attr(struct perf_event_attr *attr, int pid, int cpu, int group_fd)
{
	int fd = syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

static int open_on_pmu(struct event *event, const struct event *leader, const char *pmu,
		       const char *terms)
{
	int cpus[MAX_DIES], dies = pmu_cpus(pmu, cpus);
	int only_die = (int)(event->flags >> 8) - 1;
	struct perf_event_attr attr;

	event->scale = event_encode(&attr, pmu, terms);
	attr.disabled = !!(event->flags & EVENT_DISABLED);
	attr.pinned = !!(event->flags & EVENT_PINNED);
	if (event->flags & GROUP_FORMAT)
		attr.read_format |= PERF_FORMAT_GROUP;

	for (int die = 0; die < dies; die++) {
		int n = event->nr_fds, fd;

		if (only_die != ALL_DIES && die != only_die)
			continue;
		if (n == MAX_EVENT_FDS || (leader && n == leader->nr_fds))
			errx(1, "%s/%s/ needs too many descriptors", pmu, terms);
		fd = event_open_attr(&attr, -1, cpus[die], leader ? leader->fds[n].fd : -1);
		if (fd < 0)
			return fd;
		event->fds[n].fd = fd;
		event->fds[n].cpu = cpus[die];
		event->fds[n].die = die;
		event->nr_fds++;
	}
	return 0;
}

static int open_spec(struct event *event, const struct event *leader, unsigned int flags,
		     char *spec)
{
	const char *pmu = strsep(&spec, "/"), *terms = strsep(&spec, "/");
	char pattern[PATH_MAX];
	glob_t pmus;
	int ret = 0;

	event->flags = flags;
	event->nr_fds = 0;
	snprintf(pattern, sizeof(pattern), PMU_DIR "/%s", pmu);
	if (!terms || glob(pattern, 0, NULL, &pmus))
		errx(1, "no PMU %s", pmu);
	for (size_t i = 0; i < pmus.gl_pathc && !ret; i++)
		ret = open_on_pmu(event, leader, pmus.gl_pathv[i] + sizeof(PMU_DIR), terms);
	globfree(&pmus);
	if (ret)
		event_close(event);
	return ret;
}

int event_open(struct event *event, unsigned int flags, const char *format, ...)
{
	char text[SPEC_SIZE];

	FORMAT_ARGUMENTS(text);
	return open_spec(event, NULL, flags, text);
}

int event_open_sibling(struct event *event, const struct event *leader, const char *format, ...)
{
	char text[SPEC_SIZE];

	FORMAT_ARGUMENTS(text);
	return open_spec(event, leader, leader->flags & INHERITED, text);
}

int event_try(const char *format, ...)
{
	char text[SPEC_SIZE];
	struct event event;
	int ret;

	FORMAT_ARGUMENTS(text);
	ret = open_spec(&event, NULL, 0, text);
	event_close(&event);
	return ret;
}

void event_close(struct event *event)
{
	while (event->nr_fds)
		close(event->fds[--event->nr_fds].fd);
}

static void event_ioctl(const struct event *event, unsigned long request)
{
	for (int i = 0; i < event->nr_fds; i++)
		if (ioctl(event->fds[i].fd, request, 0))
			err(1, "perf ioctl");
}

void event_enable(const struct event *event)
{
	event_ioctl(event, PERF_EVENT_IOC_ENABLE);
}

void event_disable(const struct event *event)
{
	event_ioctl(event, PERF_EVENT_IOC_DISABLE);
}

void event_reset(const struct event *event)
{
	event_ioctl(event, PERF_EVENT_IOC_RESET);
}

int event_read_group(const struct event *leader, int die, struct count *counts, int max)
{
	bool group = leader->flags & GROUP_FORMAT;
	int members = 0;

	memset(counts, 0, max * sizeof(*counts));
	for (int i = 0; i < leader->nr_fds; i++) {
		/* The value, or a group's size; both times; a group's values */
		__u64 data[3 + MAX_GROUP];
		ssize_t length;

		if (die != ALL_DIES && leader->fds[i].die != die)
			continue;
		length = read(leader->fds[i].fd, data, sizeof(data));
		if (length < 0)
			err(1, "perf read");
		if (!length) {
			counts[0].lost = true;
			continue;
		}
		members = group ? data[0] : 1;
		for (int m = 0; m < members && m < max; m++) {
			counts[m].value += data[group ? 3 + m : 0];
			counts[m].enabled += data[1];
			counts[m].running += data[2];
		}
	}
	return members;
}

struct count event_read_die(const struct event *event, int die)
{
	struct count count;

	event_read_group(event, die, &count, 1);
	return count;
}

struct count event_read(const struct event *event)
{
	return event_read_die(event, ALL_DIES);
}

__u64 event_total(const struct event *event)
{
	return event_read(event).value * (long double)event->scale;
}

double count_share(struct count count)
{
	return count.enabled ? (double)count.running / count.enabled : 0;
}

double count_estimate(struct count count)
{
	return count.running ? count.value / count_share(count) : 0;
}
