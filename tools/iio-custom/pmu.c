// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pmu.h"

#define MAX_SOCKETS 64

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
static int socket_cpus[MAX_SOCKETS];
static bool cpus_known;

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

static void read_cpus(void)
{
	char *cpumask = sysfs_read(PMU_DIR "/cpumask");
	const char *rest = cpumask;
	unsigned long cpu, last;

	memset(socket_cpus, -1, sizeof(socket_cpus));
	while (next_range(&rest, &cpu, &last)) {
		for (; cpu <= last; cpu++) {
			long socket = sysfs_number(-1, "/sys/devices/system/cpu/cpu%lu/topology/%s",
						   cpu, "physical_package_id");

			if (socket >= 0 && socket < MAX_SOCKETS)
				socket_cpus[socket] = cpu;
		}
	}
	free(cpumask);
	cpus_known = true;
}

int pmu_cpu(unsigned int socket)
{
	if (!cpus_known)
		read_cpus();
	return socket < MAX_SOCKETS ? socket_cpus[socket] : -1;
}

void pmu_forget_cpus(void)
{
	cpus_known = false;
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
