// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu.h"

#define MAX_DIES 64

const char *const direction_names[NR_DIRECTIONS] = {
	[IB_WRITE] = "ib_write",
	[IB_READ] = "ib_read",
	[OB_WRITE] = "ob_write",
	[OB_READ] = "ob_read",
};

static struct alias {
	__u64 config;
	double scale;
} aliases[NR_DIRECTIONS];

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

static const struct alias *find_alias(enum direction direction)
{
	struct alias *alias = &aliases[direction];
	char *terms, *rest, *scale;

	if (alias->scale)
		return alias;

	terms = sysfs_read(PMU_DIR "/events/%s", direction_names[direction]);
	for (rest = terms; rest;) {
		char *value = strsep(&rest, ",");
		__u64 field = config_field(strsep(&value, "="));

		alias->config |= IIO_CUSTOM_PREP(field, value ? strtoull(value, NULL, 0) : 1);
	}
	scale = sysfs_read(PMU_DIR "/events/%s.scale", direction_names[direction]);
	alias->scale = strtod(scale, NULL);
	free(scale);
	free(terms);
	return alias;
}

struct perf_event_attr pmu_event(enum direction direction)
{
	return (struct perf_event_attr) {
		.type = pmu_type,
		.size = PERF_ATTR_SIZE_VER1,
		.config = find_alias(direction)->config,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
}

double pmu_scale(enum direction direction)
{
	return find_alias(direction)->scale;
}

void pmu_select_parts(struct perf_event_attr *attr, unsigned int box, __u64 parts)
{
	__u64 field = config_field("ch_mask");

	attr->config |= IIO_CUSTOM_PREP(field, parts);
	attr->config1 |= IIO_CUSTOM_PREP(IIO_CUSTOM_STACK_MASK, 1ULL << box);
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
int pmu_cpu(unsigned int die, unsigned int box)
{
	char *readers, *cpus;

	if (die >= MAX_DIES)
		return -1;
	if (known_dies >> die & 1)
		return die_cpus[die];

	readers = sysfs_read(PMU_DIR "/cpumask");
	cpus = sysfs_read(PMU_DIR "/stacks/%u.%u/cpus", die, box);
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
