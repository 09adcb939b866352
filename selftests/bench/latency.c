// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <math.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "latency.h"
#include "lib/event.h"

#define PERIOD_NS	10000
#define PAGE		4096
#define BUFFER		(256 * PAGE)

struct tick {
	struct perf_event_header header;
	__u64 time;
};

static struct perf_event_mmap_page *page;
static int fd;

void latency_begin(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CPU_CLOCK,
		.sample_period = PERIOD_NS,
		.sample_type = PERF_SAMPLE_TIME,
		.disabled = true,
	};

	/* Or the kernel would throttle so fast a timer. */
	if (file_write("1000000000", "/proc/sys/kernel/perf_event_max_sample_rate"))
		errx(1, "cannot stop perf's throttling");
	fd = event_open_attr(&attr, -1, sched_getcpu(), -1);
	page = mmap(NULL, PAGE + BUFFER, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (page == MAP_FAILED || ioctl(fd, PERF_EVENT_IOC_ENABLE, 0))
		err(1, "sampling the clock");
}

double latency_end(void)
{
	const struct tick *first = (void *)page + PAGE, *end;
	double longest = 0;

	ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
	end = (void *)first + page->data_head;
	if (end < first + 2 || page->data_head > BUFFER - PAGE)
		errx(1, "too few or too many clock samples");
	for (const struct tick *tick = first + 1; tick < end; tick++) {
		if (tick->header.type != PERF_RECORD_SAMPLE)
			errx(1, "the clock's samples were throttled or lost");
		longest = fmax(longest, tick->time - tick[-1].time);
	}
	munmap(page, PAGE + BUFFER);
	close(fd);
	return round(longest / 1000);
}
