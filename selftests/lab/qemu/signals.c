// SPDX-License-Identifier: GPL-2.0
/*
 * The ground truth: each event that has happened in a box, with its total.
 * Synthetic traffic needs no timer; it is settled whenever someone looks.
 */
#include "model.h"
#include "qemu/timer.h"

struct signal {
	struct lab_event event;
	uint64_t total;
	uint64_t per_second, on_ns, off_ns;
	uint64_t start_ns, delivered;
	struct signal *next;
};

static bool signal_is(const struct signal *signal, const struct lab_event *event)
{
	return signal->event.event == event->event && signal->event.umask == event->umask &&
	       (signal->event.part == event->part || event->part == LAB_ALL);
}

static struct signal *signal_get(struct box *box, const struct lab_event *event)
{
	struct signal *signal;

	for (signal = box->signals; signal; signal = signal->next)
		if (signal_is(signal, event))
			return signal;
	signal = g_new(struct signal, 1);
	*signal = (struct signal){ .event = *event, .next = box->signals };
	box->signals = signal;
	return signal;
}

static void deliver(struct box *box, struct signal *signal, uint64_t amount)
{
	signal->total += amount;
	if (box->unit == LAB_CORE)
		core_count(box->number, &signal->event, amount);
	else
		box_count(box, &signal->event, amount);
}

static uint64_t amount_due(const struct signal *signal, uint64_t now)
{
	uint64_t busy_ns = now - signal->start_ns;
	uint64_t period = signal->on_ns + signal->off_ns;

	if (period)
		busy_ns = busy_ns / period * signal->on_ns + MIN(busy_ns % period, signal->on_ns);
	return (__uint128_t)busy_ns * signal->per_second / NANOSECONDS_PER_SECOND;
}

/* Call before a counter is read, and before anything changes what it counts. */
void signals_settle(struct box *box)
{
	uint64_t now = clock_now();

	for (struct signal *signal = box->signals; signal; signal = signal->next) {
		uint64_t due;

		if (!signal->per_second)
			continue;
		due = amount_due(signal, now);
		deliver(box, signal, due - signal->delivered);
		signal->delivered = due;
	}
}

void signals_stop(struct box *box)
{
	signals_settle(box);
	for (struct signal *signal = box->signals; signal; signal = signal->next)
		signal->per_second = 0;
}

void signal_add(struct box *box, const struct lab_event *event, uint64_t amount)
{
	deliver(box, signal_get(box, event), amount);
}

void signal_flow(struct box *box, const struct lab_event *event, uint64_t per_second,
		 uint64_t on_ns, uint64_t off_ns)
{
	struct signal *signal = signal_get(box, event);

	signals_settle(box);
	signal->per_second = per_second;
	signal->on_ns = on_ns;
	signal->off_ns = off_ns;
	signal->start_ns = clock_now();
	signal->delivered = 0;
}

uint64_t signal_total(struct box *box, const struct lab_event *event)
{
	uint64_t total = 0;

	signals_settle(box);
	for (struct signal *signal = box->signals; signal; signal = signal->next)
		if (signal_is(signal, event))
			total += signal->total;
	return total;
}
