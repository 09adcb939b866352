// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu.h"

#define MAX_DIES 64

static struct alias *aliases;
static unsigned int pmu_type;
static int die_cpus[MAX_DIES];
static __u64 known_dies;

void require_module(void)
{
	if (access(MODULE_DIR, F_OK))
		die("the module is not loaded: run 'modprobe iio_custom' as root");
}

void require_pmu(void)
{
	pmu_type = sysfs_number(0, PMU_DIR "/type");
	if (pmu_type)
		return;
	require_module();
	die("no IIO counters here: use a Xeon, outside a VM; 'dmesg | grep iio_custom' says why");
}

/* The bits of attr.config that hold @term */
static __u64 config_field(const char *term)
{
	char *format = sysfs_read(PMU_DIR "/format/%s", term);
	__u64 field = 0;

	if (!strncmp(format, "config:", strlen("config:")))
		field = list_to_mask(format + strlen("config:"));
	if (!field)
		die("cannot use %s=%s: install the command of this module", term, format);
	free(format);
	return field;
}

static __u64 encode(char *terms)
{
	__u64 config = 0;

	while (terms) {
		char *value = strsep(&terms, ","), *term = strsep(&value, "=");
		__u64 field;

		/* The alias only demands a selector, and every event of ours has one. */
		if (value && !strcmp(value, "?"))
			continue;
		field = config_field(term);
		config |= IIO_CUSTOM_PREP(field, value ? strtoull(value, NULL, 0) : 1);
	}
	return config;
}

struct alias *pmu_find_alias(const char *name)
{
	char *terms, *scale, *unit;
	struct alias *alias;

	for (alias = aliases; alias; alias = alias->next) {
		if (!strcmp(alias->name, name))
			return alias;
	}
	terms = sysfs_try_read(PMU_DIR "/events/%s", name);
	if (!terms)
		return NULL;
	scale = sysfs_try_read(PMU_DIR "/events/%s.scale", name);
	unit = sysfs_try_read(PMU_DIR "/events/%s.unit", name);

	alias = new_array(1, sizeof(*alias));
	*alias = (struct alias) {
		.name = must(strdup(name)),
		.config = encode(terms),
		.scale = scale ? strtod(scale, NULL) : 1,
		.is_bytes = unit && !strcmp(unit, "Bytes"),
		.next = aliases,
	};
	aliases = alias;
	free(terms);
	free(scale);
	free(unit);
	return alias;
}

struct alias *pmu_alias(const char *name)
{
	struct alias *alias = pmu_find_alias(name);

	if (!alias)
		die("the module lacks the event %s: load the module of this command", name);
	return alias;
}

struct perf_event_attr pmu_event(const struct alias *alias, struct place place)
{
	return (struct perf_event_attr) {
		.type = pmu_type,
		.size = PERF_ATTR_SIZE_VER1,
		.config = alias->config,
		.config1 = place.bdf ? 0 : 1ULL << place.box,
		.config2 = place.bdf,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
}

void pmu_select_parts(struct perf_event_attr *attr, __u64 parts)
{
	__u64 field = config_field("ch_mask");

	attr->config |= IIO_CUSTOM_PREP(field, parts);
}

unsigned int pmu_nr_parts(void)
{
	return __builtin_popcountll(config_field("ch_mask"));
}

/* The first number that two lists such as "0-3,8" share; -1 if there is none */
static int first_in_both(const char *a, const char *b)
{
	unsigned long first, last, low, high;

	while (next_range(&a, &first, &last)) {
		for (const char *rest = b; next_range(&rest, &low, &high);) {
			if (low <= last && first <= high)
				return first > low ? first : low;
		}
	}
	return -1;
}

/* A package may have several dies, and only the module knows how it numbers them. */
int pmu_cpu(struct place place)
{
	unsigned int die = place.die;
	char *readers, *cpus;

	if (die >= MAX_DIES)
		return -1;
	if (known_dies >> die & 1)
		return die_cpus[die];

	readers = sysfs_read(PMU_DIR "/cpumask");
	cpus = sysfs_read(PMU_DIR "/stacks/%u.%u/cpus", die, place.box);
	die_cpus[die] = first_in_both(readers, cpus);
	known_dies |= 1ULL << die;
	free(readers);
	free(cpus);
	return die_cpus[die];
}

void pmu_forget_cpus(void)
{
	known_dies = 0;
}

static bool raise_file_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) || limit.rlim_cur == limit.rlim_max)
		return false;
	limit.rlim_cur = limit.rlim_max;
	return !setrlimit(RLIMIT_NOFILE, &limit);
}

int pmu_open(struct perf_event_attr *attr, int cpu, int leader)
{
	int fd;

	attr->disabled = leader < 0;
	do {
		fd = syscall(SYS_perf_event_open, attr, -1, cpu, leader, PERF_FLAG_FD_CLOEXEC);
	} while (fd < 0 && errno == EMFILE && raise_file_limit());

	if (fd < 0 && (errno == EACCES || errno == EPERM))
		die("no permission to count: run as root, or set kernel.perf_event_paranoid to 0");
	if (fd < 0 && errno == EMFILE)
		die("too many open files: raise 'ulimit -n', or name fewer devices");
	return fd;
}

void pmu_enable(int leader)
{
	if (ioctl(leader, PERF_EVENT_IOC_ENABLE, 0))
		die_errno("cannot start counting");
}

int pmu_try(const struct alias *alias, struct place place)
{
	struct perf_event_attr attr = pmu_event(alias, place);
	int cpu = pmu_cpu(place), fd;

	if (cpu < 0)
		return -ENODEV;
	attr.config2 |= IIO_CUSTOM_QUIET;
	fd = pmu_open(&attr, cpu, -1);
	if (fd < 0)
		return -errno;
	close(fd);
	return 0;
}
