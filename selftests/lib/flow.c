// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <time.h>

#include "flow.h"

/* The emulator may run the other CPUs between a counter's read and the clock's. */
#define CLOCK_SLACK_NS	300000

static const struct {
	int event, umask;
} kinds[FLOW_KINDS] = {
	[IN_WRITE] = { DATA_IN, MEM_WRITE }, [IN_READ] = { DATA_IN, MEM_READ },
	[OUT_WRITE] = { DATA_OUT, MEM_WRITE }, [OUT_READ] = { DATA_OUT, MEM_READ },
};

static const char *const units[LAB_UNITS] = {
	[LAB_IIO] = "iio", [LAB_CHA] = "cha", [LAB_IMC] = "imc", [LAB_M2M] = "m2m",
};

struct lab_event flow_of(int socket, int box, int part, enum flow_kind kind)
{
	return lab_iio(socket, box, part, kinds[kind].event, kinds[kind].umask);
}

__u64 flow_rate(struct lab_event flow)
{
	struct lab_event one = flow;
	__u64 sum = 0;

	if (flow.box == LAB_ALL) {
		for (__u64 boxes = lab_boxes(flow.socket, flow.unit); boxes; boxes &= boxes - 1) {
			one.box = __builtin_ctzll(boxes);
			sum += flow_rate(one);
		}
		return sum;
	}
	if (flow.part == LAB_ALL) {
		for (one.part = 0; one.part < FLOW_PARTS; one.part++)
			sum += flow_rate(one);
		return sum;
	}
	return (2 + flow.part + flow.umask + flow.event / 32) * (10 + flow.box) *
	       (1 + flow.socket) * 1000000;
}

void flows_start(void)
{
	struct lab_stack stack;

	for (int i = 0; lab_get_stack(i, &stack); i++) {
		for (int n = 0; n < FLOW_PARTS * FLOW_KINDS; n++) {
			struct lab_event flow = flow_of(stack.socket, stack.box, n / FLOW_KINDS,
							n % FLOW_KINDS);

			lab_steady(flow, flow_rate(flow));
		}
	}
}

struct lab_event flow_start_unit(int socket, enum lab_unit unit, int n)
{
	struct lab_event flow = { socket, unit, 0, LAB_NONE, 0x50, n + 1 };

	for (__u64 boxes = lab_boxes(socket, unit); boxes; boxes &= boxes - 1) {
		flow.box = __builtin_ctzll(boxes);
		lab_steady(flow, flow_rate(flow));
	}
	flow.box = LAB_ALL;
	return flow;
}

static const char *terms(struct lab_event flow)
{
	static char text[80];
	int n = sprintf(text, "event=%#x,umask=%#x", (int)flow.event, (int)flow.umask);

	if (flow.part != LAB_NONE)
		sprintf(text + n, ",ch_mask=%#x,fc_mask=7",
			flow.part == LAB_ALL ? (1 << FLOW_PARTS) - 1 : 1 << flow.part);
	return text;
}

const char *flow_spec(struct lab_event flow)
{
	static char text[160];

	if (flow.unit == LAB_IIO)
		sprintf(text, "iio_custom/%s,stack_mask=%#x/", terms(flow),
			flow.box == LAB_ALL ? 0 : 1 << flow.box);
	else
		sprintf(text, "iio_custom_%s/%s/", units[flow.unit], terms(flow));
	return text;
}

const char *flow_kernel_spec(struct lab_event flow)
{
	static char text[160];

	sprintf(text, "uncore_%s_%d/%s/", units[flow.unit], flow.box, terms(flow));
	return text;
}

static void opened(int error, const char *spec)
{
	if (error)
		errx(1, "%s: %s", spec, strerror(-error));
}

static void open_as(struct watch *watch, unsigned int flags, const char *spec)
{
	opened(event_open(&watch->event, flags | EVENT_ON_DIE(watch->flow.socket), "%s", spec),
	       spec);
}

void watch_open(struct watch *watch, unsigned int flags, struct lab_event flow)
{
	watch->flow = flow;
	open_as(watch, flags, flow_spec(flow));
}

void watch_open_kernel(struct watch *watch, unsigned int flags, struct lab_event flow)
{
	watch->flow = flow;
	open_as(watch, flags, flow_kernel_spec(flow));
}

void watch_open_sibling(struct watch *watch, const struct event *leader, struct lab_event flow)
{
	const char *spec = flow_spec(flow);

	watch->flow = flow;
	opened(event_open_sibling(&watch->event, leader, "%s", spec), spec);
}

bool count_ran(struct count count, __u64 rate, double low, double high)
{
	double wanted = rate * (count.running / 1e9), percent = 100 * count_share(count);
	double slack = count.running ? wanted / 100 + rate * (CLOCK_SLACK_NS / 1e9) : 0;

	if (!count.lost && count.value >= wanted - slack && count.value <= wanted + slack &&
	    percent >= low && percent <= high)
		return true;
	fprintf(stderr, "# %s %llu in %llu of %llu ns (%.2f%%); wanted %.0f in %g to %g%%\n",
		count.lost ? "lost" : "counted", count.value, count.running, count.enabled, percent,
		wanted, low, high);
	return false;
}

bool count_is_true(struct count count, __u64 rate)
{
	if (!count.running)
		fprintf(stderr, "# never ran in %llu ns\n", count.enabled);
	return count.running && count_ran(count, rate, 0, 100);
}

struct count count_since(struct count before, struct count now)
{
	now.value -= before.value;
	now.enabled -= before.enabled;
	now.running -= before.running;
	return now;
}

bool watch_ran(const struct watch *watch, double low, double high)
{
	return count_ran(event_read(&watch->event), flow_rate(watch->flow), low, high);
}

bool watch_is_true(const struct watch *watch)
{
	return count_is_true(event_read(&watch->event), flow_rate(watch->flow));
}

bool watch_runs(const struct watch *watch, unsigned int ms, double low, double high)
{
	struct count before = event_read(&watch->event);

	if (low > 0 && high < 100)
		sleep_for_turns(ms);
	else
		sleep_ms(ms);
	return count_ran(count_since(before, event_read(&watch->event)), flow_rate(watch->flow),
			 low, high);
}

bool watch_counts_now(const struct watch *watch)
{
	return watch_runs(watch, 100, 100, 100);
}

void sleep_ms(unsigned int ms)
{
	struct timespec time = { ms / 1000, ms % 1000 * MSEC };

	nanosleep(&time, NULL);
}

__u64 accesses_during(unsigned int ms)
{
	__u64 before = lab_uncore_accesses();

	sleep_ms(ms);
	return lab_uncore_accesses() - before;
}

void sleep_for_turns(unsigned int ms)
{
	/* A turn lasts in proportion to what a change of turns costs. */
	sleep_ms(lab_slowdown() * ms);
}
