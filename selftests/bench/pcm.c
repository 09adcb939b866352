// SPDX-License-Identifier: GPL-2.0
/* pcm-iio's side of share.c: how long it counts a figure, and how wrong that is under bursts */
#include <err.h>

#include "child.h"
#include "iio_custom.h"
#include "ports.h"

#define PEEK_SPACING	(MS / 7)
/* Its outbound reads are another event on some CPUs, so they are not scored. */
#define SCORED_KINDS	3
#define MAX_ROWS	512
#define HEADER		"Socket,Root Port,Name,Part,IB write,IB read,OB read,OB write"

struct row {
	int socket, part;
	char port[16], stack[64];
	double rate[SCORED_KINDS];
};

struct table {
	int count;
	struct row rows[MAX_ROWS];
};

static bool is_programmed(struct lab_event event)
{
	for (int i = 0; i < IIO_COUNTERS; i++) {
		__u64 control = lab_peek(event, LAB_CONTROL + i);

		if (IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, control) == event.event &&
		    IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, control) == event.umask &&
		    IIO_CUSTOM_GET(IIO_CUSTOM_CH_MASK, control) == 1 << event.part)
			return true;
	}
	return false;
}

/* It gives all its figures equal turns, so their mean over one round is also the least. */
static double share_of_time(const struct ports *ports)
{
	int peeks = 0, seen = 0, rounds = 0;

	for (bool before = true, now;; before = now) {
		pause_ns(PEEK_SPACING);
		now = is_programmed(port_event(ports->at[0], 0));
		rounds += now && !before;
		if (rounds == 2)
			return 100.0 * seen / peeks / ports->count / SCORED_KINDS;
		if (!rounds)
			continue;
		peeks++;
		for (int port = 0; port < ports->count; port++)
			for (int kind = 0; kind < SCORED_KINDS; kind++)
				seen += is_programmed(port_event(ports->at[port], kind));
	}
}

/* Reads up to the next header, so it returns when the next sample ends. */
static void read_table(struct child *child, struct table *table)
{
	table->count = 0;
	while (!strstr(child_await(child, "Socket"), HEADER)) {
		struct row *row = &table->rows[table->count++];

		if (table->count == MAX_ROWS ||
		    sscanf(child->line, "Socket%d,%15[^,],%63[^,],Part%d", &row->socket,
			   row->port, row->stack, &row->part) != 4 ||
		    sscanf(strchr(strstr(child->line, ",Part") + 1, ','), ",%lf,%lf,%*f,%lf",
			   &row->rate[0], &row->rate[1], &row->rate[2]) != SCORED_KINDS)
			errx(1, "cannot read this row: %s", child->line);
	}
}

/* Its own name for the stack: the one beside the root port of a drive there */
static const char *stack_name(const struct table *table, struct lab_event port)
{
	struct lab_device device;

	for (int i = 0; lab_get_device(i, &device); i++) {
		if (strcmp(device.kind, "drive") || device.socket != port.socket ||
		    device.box != port.box)
			continue;
		for (const struct row *row = table->rows; row < table->rows + table->count; row++)
			if (!strcmp(row->port, strchr(device.port, ':') + 1))
				return row->stack;
	}
	errx(1, "pcm-iio does not show stack %d.%d", port.socket, port.box);
}

static const struct row *row_of(const struct table *table, struct lab_event port)
{
	const char *stack = stack_name(table, port);

	for (const struct row *row = table->rows; row < table->rows + table->count; row++)
		if (row->socket == port.socket && row->part == port.part &&
		    !strcmp(row->stack, stack))
			return row;
	errx(1, "pcm-iio does not show part %d of %s", port.part, stack);
}

static double mean_error(struct child *child, const struct ports *ports)
{
	double bytes[INTERVALS + 1][MAX_PORTS][SCORED_KINDS], seconds[INTERVALS + 1], sum = 0;
	static struct table table;

	child_skip(child);
	child_await(child, HEADER);
	ports_start_bursts(ports);
	for (int n = 0; n <= INTERVALS; n++) {
		seconds[n] = (double)lab_now() / SECOND;
		for (int i = 0; i < ports->count; i++)
			for (int kind = 0; kind < SCORED_KINDS; kind++)
				bytes[n][i][kind] = 4.0 * lab_total(port_event(ports->at[i], kind));
		read_table(child, &table);
		for (int i = 0; n && i < ports->count; i++)
			for (int kind = 0; kind < SCORED_KINDS; kind++)
				sum += error_of(row_of(&table, ports->at[i])->rate[kind] *
						(seconds[n] - seconds[n - 1]),
						bytes[n][i][kind] - bytes[n - 1][i][kind]);
	}
	lab_quiet();
	return sum / INTERVALS / ports->count / SCORED_KINDS;
}

int main(void)
{
	struct child child;

	child_start(&child, (char *[]){ "pcm-iio-trixie", "1", "-csv", "-root-port", NULL });
	child_await(&child, HEADER);
	for (enum layout layout = 0; layout < LAYOUTS; layout++) {
		struct ports ports = ports_of(layout);

		record(ports.name, "share", share_of_time(&ports));
		record(ports.name, "error", mean_error(&child, &ports));
	}
	child_stop(&child);
	return 0;
}
