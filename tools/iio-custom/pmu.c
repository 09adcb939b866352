// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "dkms.h"
#include "pmu.h"

#define MAX_DIES 64

static struct alias *aliases;
static int die_cpus[MAX_DIES];
static __u64 known_dies;

void require_module(void)
{
	if (access(MODULE_DIR, F_OK))
		die("the module is not loaded: %s",
		    why_not_built() ?: "run 'modprobe iio_custom' as root");
}

void require_pmu(void)
{
	if (!access(PMU_DIR, F_OK))
		return;
	require_module();
	die("no IIO counters here: use a Xeon, outside a VM; 'dmesg | grep iio_custom' says why");
}

/* The bits that hold @term, and in @word whether they are of config, config1 or config2 */
static __u64 field_of(const char *pmu, const char *term, unsigned int *word)
{
	/* perf knows this one without a format. */
	char *format = !strcmp(term, "config1") ? new_text("config1:0-63") :
		       sysfs_read(ALL_PMUS_DIR "/%s/format/%s", pmu, term);
	__u64 field = 0;

	if (sscanf(format, "config%u:", word) != 1)
		*word = 0;
	if (strchr(format, ':') && *word < ARRAY_SIZE(aliases->configs))
		field = list_to_mask(strchr(format, ':') + 1);
	if (!field)
		die("cannot use %s=%s: install the command of this module", term, format);
	free(format);
	return field;
}

/* A field may have gaps. */
static __u64 spread(__u64 value, __u64 field)
{
	__u64 bits = 0;

	for (; field; field &= field - 1, value >>= 1)
		bits |= value & 1 ? field & -field : 0;
	return bits;
}

static void encode(struct alias *alias, const char *pmu, char *terms)
{
	while (terms) {
		char *value = strsep(&terms, ","), *term = strsep(&value, "=");
		unsigned int word;
		__u64 field;

		/* The alias only demands a selector, and every event of ours has one. */
		if (value && !strcmp(value, "?"))
			continue;
		field = field_of(pmu, term, &word);
		alias->configs[word] |= spread(value ? strtoull(value, NULL, 0) : 1, field);
	}
}

/* No two of the module's PMUs have the same name for an event. */
struct alias *pmu_find_alias_on(const char *pmu, const char *name)
{
	struct alias *alias;
	char *terms, *scale;

	for (alias = aliases; alias; alias = alias->next) {
		if (!strcmp(alias->name, name))
			return alias;
	}
	terms = sysfs_try_read(ALL_PMUS_DIR "/%s/events/%s", pmu, name);
	if (!terms)
		return NULL;
	scale = sysfs_try_read(ALL_PMUS_DIR "/%s/events/%s.scale", pmu, name);

	alias = new_array(1, sizeof(*alias));
	*alias = (struct alias) {
		.name = must(strdup(name)),
		.type = sysfs_number(0, ALL_PMUS_DIR "/%s/type", pmu),
		.scale = scale ? strtod(scale, NULL) : 1,
		.unit = sysfs_try_read(ALL_PMUS_DIR "/%s/events/%s.unit", pmu, name),
		.next = aliases,
	};
	alias->is_bytes = alias->unit && !strcmp(alias->unit, "Bytes");
	encode(alias, pmu, terms);
	aliases = alias;
	free(terms);
	free(scale);
	return alias;
}

struct alias *pmu_find_alias(const char *name)
{
	return pmu_find_alias_on(IIO_CUSTOM_PMU_NAME, name);
}

struct alias *pmu_alias(const char *name)
{
	struct alias *alias = pmu_find_alias(name);

	if (!alias)
		die("the module lacks the event %s: load the module of this command", name);
	return alias;
}

struct perf_event_attr pmu_die_event(const struct alias *alias)
{
	return (struct perf_event_attr) {
		.type = alias->type,
		.size = PERF_ATTR_SIZE_VER1,
		.config = alias->configs[0],
		.config1 = alias->configs[1],
		.config2 = alias->configs[2],
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
}

struct perf_event_attr pmu_event(const struct alias *alias, struct place place)
{
	struct perf_event_attr attr = pmu_die_event(alias);

	attr.config1 |= place.bdf ? 0 : 1ULL << place.box;
	attr.config2 |= place.bdf;
	return attr;
}

static __u64 parts_field(void)
{
	static __u64 field;
	unsigned int word;

	field = field ?: field_of(IIO_CUSTOM_PMU_NAME, "ch_mask", &word);
	return field;
}

void pmu_select_parts(struct perf_event_attr *attr, __u64 parts)
{
	attr->config |= spread(parts, parts_field());
}

unsigned int pmu_nr_parts(void)
{
	return __builtin_popcountll(parts_field());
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

const struct group_values *pmu_read(int leader, size_t members)
{
	static struct group_values *values;
	static ssize_t room;
	ssize_t size = sizeof(*values) + members * sizeof(*values->values);

	if (size > room) {
		free(values);
		values = new_array(1, size);
		room = size;
	}
	return read(leader, values, size) == size ? values : NULL;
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
