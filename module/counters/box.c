// SPDX-License-Identifier: GPL-2.0
/* Makes a box's hardware follow what has been reserved on it. */

#include <linux/slab.h>

#include "counter.h"
#include "source.h"

struct counter_with_inner {
	struct iio_custom_counter counter;
	struct perf_event inner;
};

/*
 * Allocates, at open, every counter that @events open events can need at once.
 * Callers exclude each other, but not the die's CPU.
 */
int iio_custom_box_provide(struct iio_custom_box *box, unsigned int events)
{
	unsigned int limit = box->registers ? IIO_CUSTOM_IIO_COUNTER_OBJECTS :
					      IIO_CUSTOM_COUNTER_OBJECTS;

	while (box->nr_counters < min(events, limit)) {
		struct iio_custom_counter *counter;
		size_t size = box->source ? sizeof(struct counter_with_inner) : sizeof(*counter);

		counter = kzalloc(size, GFP_KERNEL);
		if (!counter)
			return -ENOMEM;
		if (box->source)
			counter->inner = &((struct counter_with_inner *)counter)->inner;
		counter->box = box;
		/* Pairs with iio_custom_box_reserve() on the die's CPU. */
		smp_store_release(&box->counters[box->nr_counters], counter);
		box->nr_counters++;
	}
	return 0;
}

void iio_custom_box_free(struct iio_custom_box *box)
{
	while (box->nr_counters)
		kfree(box->counters[--box->nr_counters]);
}

static void stop(struct iio_custom_counter *counter)
{
	struct iio_custom_box *box = counter->box;

	if (box->registers)
		iio_custom_guard_release(counter);
	else
		box->source->release(box, counter->inner);
	counter->running = false;
	counter->index = -1;
	box->nr_running--;
}

static bool start(struct iio_custom_counter *counter, int index, u64 now)
{
	struct perf_event *inner = counter->inner;
	struct iio_custom_box *box = counter->box;

	local64_set(&inner->count, counter->total);
	if (box->source->take(box, inner, &counter->setting, index, PERF_EF_START))
		return false;

	if (box->registers) {
		/* Another user had that counter, and the allocator found us a worse one. */
		if (!(counter->setting.allowed & ~box->taken & BIT(inner->hw.idx))) {
			box->source->release(box, inner);
			return false;
		}
		iio_custom_guard_start(counter);
	}
	counter->stamp = now;
	counter->late = local_clock() - now;
	counter->running = true;
	box->nr_running++;
	return true;
}

/* Stops the counters that nobody uses among @indexes, a mask; any of them if it is 0. */
static bool stop_unused(struct iio_custom_box *box, u8 indexes)
{
	unsigned int before = box->nr_running;
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box) {
		if (counter->running && !counter->users &&
		    (!indexes || indexes & BIT(counter->inner->hw.idx)))
			stop(counter);
	}
	return box->nr_running != before;
}

void iio_custom_box_sweep(struct iio_custom_box *box)
{
	if (box->nr_running)
		stop_unused(box, 0);
}

static void note_refusal(struct iio_custom_box *box, u8 indexes, u64 now)
{
	if (box->refused_at != now) {
		box->refused_at = now;
		box->refused = 0;
		box->refusals = 0;
	}
	box->refused |= indexes;
	box->refusals++;
}

static bool start_anywhere(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box) {
		if (!counter->users || counter->running || start(counter, -1, now))
			continue;
		if (!stop_unused(box, 0) || !start(counter, -1, now)) {
			note_refusal(box, 0, now);
			return false;
		}
	}
	return true;
}

/* Returns 0, -ENOSPC, or -EAGAIN when the source said no and another plan may work. */
static int start_as_assigned(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counters[IIO_CUSTOM_IIO_COUNTERS];
	int index[IIO_CUSTOM_IIO_COUNTERS];
	u8 allowed[IIO_CUSTOM_IIO_COUNTERS];
	struct iio_custom_counter *counter;
	bool any_unused = false;
	unsigned int i, count;

	iio_custom_for_each_counter(counter, box) {
		if (!counter->running)
			continue;
		if (iio_custom_counter_moved(counter))
			iio_custom_guard_follow(counter);
		any_unused |= !counter->users;
	}

	count = iio_custom_box_wanted(box, now, counters, allowed, index);
	if (!iio_custom_assign(allowed, index, count))
		return -ENOSPC;

	for (i = 0; i < count; i++) {
		if (counters[i]->running && counters[i]->index != index[i]) {
			iio_custom_counter_update(counters[i], now);
			stop(counters[i]);
		}
	}
	for (i = 0; i < count; i++) {
		if (counters[i]->running)
			continue;
		if (any_unused)
			stop_unused(box, BIT(index[i]));
		if (start(counters[i], index[i], now))
			continue;
		if (!stop_unused(box, counters[i]->setting.allowed))
			note_refusal(box, BIT(index[i]), now);
		return -EAGAIN;
	}
	return 0;
}

/*
 * Starts every counter that has users, or fails because other users of the box
 * leave no room. Then let go of the newcomers and call iio_custom_box_restore().
 */
bool iio_custom_box_start(struct iio_custom_box *box, u64 now)
{
	int err;

	if (!box->registers)
		return start_anywhere(box, now);

	do {
		err = start_as_assigned(box, now);
	} while (err == -EAGAIN);
	return !err;
}

/* Puts back the counters that were stopped to make way for a newcomer that then failed. */
void iio_custom_box_restore(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box)
		if (counter->users && !counter->running && !box->fault &&
		    !iio_custom_box_start(box, now))
			box->fault = IIO_CUSTOM_UNRELIABLE;
}
