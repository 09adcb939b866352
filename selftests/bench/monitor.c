// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "monitor.h"

/* The value, or a group's size; both times; the values of the largest group here */
#define READ_SIZE	((3 + 64) * sizeof(__u64))

const struct kind kinds[KINDS] = {
	{ DATA_IN, MEM_WRITE }, { DATA_IN, MEM_READ },
	{ DATA_OUT, MEM_WRITE }, { DATA_OUT, MEM_READ },
};

bool ours;
int dies, reading_cpu[MAX_DIES];

void choose_driver(const char *name)
{
	if (!name || (strcmp(name, "iio_custom") && strcmp(name, "uncore")))
		errx(2, "the first argument is iio_custom or uncore");
	ours = !strcmp(name, "iio_custom");
	dies = pmu_cpus(ours ? "iio_custom" : "uncore_iio_0", reading_cpu);
}

bool next_box(int die, enum lab_unit unit, int *box)
{
	__u64 later = lab_boxes(die, unit) >> (*box + 1);

	*box += __builtin_ffsll(later);
	return later;
}

struct monitor *monitor_new(bool grouped)
{
	struct monitor *monitor = calloc(1, sizeof(*monitor));

	if (!monitor)
		err(1, "monitor");
	monitor->grouped = grouped;
	return monitor;
}

void monitor_free(struct monitor *monitor)
{
	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		free(probe->data);
	free(monitor);
}

static void encode(struct perf_event_attr *attr, struct lab_event subject)
{
	static const char *const units[] = LAB_UNIT_NAMES;
	char pmu[32] = "iio_custom", terms[128], *end = terms;

	if (!ours)
		sprintf(pmu, "uncore_%s_%d", units[subject.unit], subject.box);
	else if (subject.unit != LAB_IIO)
		sprintf(pmu, "iio_custom_%s", units[subject.unit]);

	end += sprintf(end, "event=%#lx,umask=%#lx", subject.event, subject.umask);
	if (subject.unit == LAB_IIO)
		end += sprintf(end, ",fc_mask=7,ch_mask=%#x",
			       subject.part == LAB_ALL ? ALL_PARTS : 1 << subject.part);
	if (ours && subject.box != LAB_ALL)
		sprintf(end, ",stack_mask=%#x", 1 << subject.box);
	event_encode(attr, pmu, terms);
}

static bool can_follow(const struct probe *probe, const struct probe *last)
{
	const struct lab_event *a = &probe->subject, *b = &last->subject;

	return probe->attr.type == last->attr.type && a->socket == b->socket &&
	       a->part == b->part && (a->part == LAB_ALL || a->box == b->box);
}

static void make_leader(struct monitor *monitor, struct probe *probe)
{
	struct probe **link = &monitor->leaders[probe->subject.socket];

	while (*link)
		link = &(*link)->next_leader;
	*link = probe;
	probe->leader = probe;
	probe->attr.disabled = true;
	probe->data = calloc(1, READ_SIZE);
}

struct probe *monitor_add(struct monitor *monitor, struct lab_event subject)
{
	struct probe *probe = &monitor->probes[monitor->nr_probes];

	if (monitor->nr_probes == MAX_PROBES)
		errx(1, "too many events");
	encode(&probe->attr, subject);
	probe->subject = subject;
	if (monitor->grouped)
		probe->attr.read_format |= PERF_FORMAT_GROUP;
	if (monitor->grouped && monitor->nr_probes && can_follow(probe, probe - 1))
		probe->leader = probe[-1].leader;
	else
		make_leader(monitor, probe);
	monitor->nr_probes++;
	return probe;
}

static void add_kinds(struct monitor *monitor, int die, int box)
{
	for (const struct kind *kind = kinds; kind < kinds + KINDS; kind++)
		monitor_add(monitor, lab_iio(die, box, LAB_ALL, kind->event, kind->umask));
}

void monitor_add_stacks(struct monitor *monitor)
{
	for (int die = 0; die < dies; die++)
		for (int box = -1; next_box(die, LAB_IIO, &box);)
			add_kinds(monitor, die, box);
}

void monitor_add_totals(struct monitor *monitor)
{
	if (!ours)
		return monitor_add_stacks(monitor);
	for (int die = 0; die < dies; die++)
		add_kinds(monitor, die, LAB_ALL);
}

void monitor_open(struct monitor *monitor, int die)
{
	for (struct probe *probe = monitor->probes; probe->leader; probe++) {
		if (probe->subject.socket != die)
			continue;
		probe->fd = event_open_attr(&probe->attr, -1, reading_cpu[die],
					    probe->leader == probe ? -1 : probe->leader->fd);
		if (probe->fd < 0)
			errx(1, "open of %#llx: %s", probe->attr.config, strerror(-probe->fd));
	}
}

static void tell_leaders(struct monitor *monitor, int die, unsigned long request)
{
	for (struct probe *leader = monitor->leaders[die]; leader; leader = leader->next_leader)
		if (ioctl(leader->fd, request, 0))
			err(1, "perf ioctl");
}

void monitor_enable(struct monitor *monitor, int die)
{
	tell_leaders(monitor, die, PERF_EVENT_IOC_ENABLE);
}

void monitor_disable(struct monitor *monitor, int die)
{
	tell_leaders(monitor, die, PERF_EVENT_IOC_DISABLE);
}

void monitor_read(struct monitor *monitor, int die)
{
	for (struct probe *leader = monitor->leaders[die]; leader; leader = leader->next_leader)
		if (read(leader->fd, leader->data, READ_SIZE) <= 0)
			err(1, "perf read");
}

void monitor_close(struct monitor *monitor, int die)
{
	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		if (probe->subject.socket == die)
			close(probe->fd);
}

void on_all_dies(void (*step)(struct monitor *monitor, int die), struct monitor *monitor)
{
	for (int die = 0; die < dies; die++)
		step(monitor, die);
}

struct count probe_count(const struct probe *probe)
{
	const __u64 *data = probe->leader->data;
	bool grouped = probe->attr.read_format & PERF_FORMAT_GROUP;

	return (struct count){
		.value = data[grouped ? 3 + probe - probe->leader : 0],
		.enabled = data[1],
		.running = data[2],
	};
}

static void inject(struct lab_event subject, __u64 amount)
{
	int wanted = subject.box;

	if (subject.part == LAB_ALL)
		subject.part = 0;
	for (subject.box = -1; next_box(subject.socket, subject.unit, &subject.box);)
		if (wanted == LAB_ALL || wanted == subject.box)
			lab_inject(subject, amount);
}

static __u64 uncounted(const struct probe *probe)
{
	return lab_total(probe->subject) - probe_count(probe).value;
}

void monitor_verify(struct monitor *monitor)
{
	__u64 before[MAX_PROBES];

	on_all_dies(monitor_read, monitor);
	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		before[probe - monitor->probes] = uncounted(probe);
	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		inject(probe->subject, 1000 + probe - monitor->probes);
	on_all_dies(monitor_disable, monitor);
	on_all_dies(monitor_read, monitor);
	for (struct probe *probe = monitor->probes; probe->leader; probe++)
		if (uncounted(probe) != before[probe - monitor->probes])
			errx(1, "event %#llx of socket %d miscounts", probe->attr.config,
			     probe->subject.socket);
}
