// SPDX-License-Identifier: GPL-2.0
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "flow.h"
#include "system.h"

#define TRACE_DIR	"/sys/kernel/tracing"
#define TIMER_EVENT	TRACE_DIR "/events/timer/hrtimer_expire_entry"

int cpu_count(void)
{
	return sysconf(_SC_NPROCESSORS_CONF);
}

int cpu_socket(int cpu)
{
	struct lab_stack stack;
	int sockets = 1;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		if (stack.socket >= sockets)
			sockets = stack.socket + 1;
	return cpu * sockets / cpu_count();
}

int cpu_set_online(int cpu, bool online)
{
	return file_write(online ? "1" : "0", CPU_DIR "/cpu%d/online", cpu);
}

int socket_set_online(int socket, bool online)
{
	int ret = 0;

	for (int cpu = 0; cpu < cpu_count() && !ret; cpu++)
		if (cpu_socket(cpu) == socket)
			ret = cpu_set_online(cpu, online);
	return ret;
}

void cpu_run_on(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		err(1, "CPU %d", cpu);
}

int pmu_reader(const char *pmu, int socket)
{
	int cpus[MAX_DIES], n = pmu_cpus(pmu, cpus);

	while (n--)
		if (cpu_socket(cpus[n]) == socket)
			return cpus[n];
	return -1;
}

bool module_present(const char *name)
{
	return file_exists("/sys/module/%s/initstate", name);
}

int module_insert(const char *parameters)
{
	int fd = open(getenv("IIO_CUSTOM_KO"), O_RDONLY), ret;

	if (fd < 0)
		err(1, "$IIO_CUSTOM_KO");
	ret = syscall(SYS_finit_module, fd, parameters, 0) ? -errno : 0;
	close(fd);
	return ret;
}

int module_remove(const char *name)
{
	return syscall(SYS_delete_module, name, O_NONBLOCK) ? -errno : 0;
}

bool source_is_borrowed(void)
{
	char text[16];

	return file_read(text, sizeof(text), PMU_DIR "/iio_custom/caps/source") &&
	       !strcmp(text, "borrowed");
}

int timers_fired(const char *module, int cpu, unsigned int ms)
{
	char line[256], owner[64], place[16];
	FILE *trace;
	int n = 0;

	if (!file_exists(TIMER_EVENT))
		mount("tracefs", TRACE_DIR, "tracefs", 0, NULL);
	/* Unlike the tick's, a module's functions lie above the kernel's image. */
	if (file_write("function >= 0xffffffffc0000000", TIMER_EVENT "/filter") ||
	    file_write("1", TIMER_EVENT "/enable"))
		errx(1, "cannot trace timers");
	sleep_ms(ms);
	file_write("0", TIMER_EVENT "/enable");

	snprintf(owner, sizeof(owner), "[%s]", module);
	snprintf(place, sizeof(place), "[%03d]", cpu);
	trace = fopen(TRACE_DIR "/trace", "r");
	if (!trace)
		err(1, "trace");
	while (fgets(line, sizeof(line), trace))
		n += strstr(line, owner) && (cpu < 0 || strstr(line, place));
	fclose(trace);
	close(open(TRACE_DIR "/trace", O_WRONLY | O_TRUNC));
	return n;
}
