// SPDX-License-Identifier: GPL-2.0
/*
 * The one allocator. Events first reserve counters, which touches no hardware;
 * iio_custom_box_start() then makes the hardware follow.
 */

#include <linux/bitops.h>
#include <linux/sched/clock.h>
#include <linux/slab.h>

#include "assign.h"
#include "box.h"

/* Bounds the work of one pass on a box whose source alone knows what fits. */
#define MAX_REFUSALS	8
/* No source uses this number, so a stopped counter looks moved and is not read. */
#define STOPPED_INDEX	(-2)

struct counter_with_inner {
	struct iio_custom_counter counter;
	struct perf_event inner;
};

/* The counters of an IIO box that have users, as iio_custom_assign() takes them */
struct wishes {
	unsigned int count;
	struct iio_custom_counter *counters[IIO_CUSTOM_IIO_COUNTERS];
	int index[IIO_CUSTOM_IIO_COUNTERS];
	u8 allowed[IIO_CUSTOM_IIO_COUNTERS];
};

/*
 * Allocates, at open, every counter that so many open @settings can need at once.
 * Callers exclude each other, but not the die's CPU.
 */
int iio_custom_box_provide(struct iio_custom_box *box, unsigned int settings)
{
	while (box->nr_counters < min(settings, box->kind->counter_objects)) {
		struct counter_with_inner *both = kzalloc_obj(*both);

		if (!both)
			return -ENOMEM;
		both->counter.inner = &both->inner;
		both->counter.box = box;
		/* Pairs with iio_custom_box_reserve() on the die's CPU. */
		smp_store_release(&box->counters[box->nr_counters], &both->counter);
		box->nr_counters++;
	}
	return 0;
}

void iio_custom_box_free(struct iio_custom_box *box)
{
	while (box->nr_counters)
		kfree(box->counters[--box->nr_counters]);
	if (box->kind->exit)
		box->kind->exit(box);
}

static u8 unavailable_counters(const struct iio_custom_box *box, u64 now)
{
	return box->taken | (box->refused_at == now ? box->refused : 0);
}

static void list_wishes(struct iio_custom_box *box, u64 now, struct wishes *wishes)
{
	struct iio_custom_counter *counter;
	unsigned int count = 0;

	iio_custom_for_each_counter(counter, box) {
		u8 usable = ~unavailable_counters(box, now);

		if (!counter->users)
			continue;
		if (counter->running)
			usable |= BIT(counter->index);
		wishes->counters[count] = counter;
		wishes->index[count] = counter->running ? counter->index : -1;
		wishes->allowed[count] = counter->setting.allowed & usable;
		count++;
	}
	wishes->count = count;
}

static noinline bool box_can_make_room(struct iio_custom_box *box, u8 wanted, u64 now)
{
	struct wishes wishes;

	list_wishes(box, now, &wishes);
	if (wishes.count == IIO_CUSTOM_IIO_COUNTERS)
		return false;
	wishes.allowed[wishes.count] = wanted;
	wishes.index[wishes.count] = -1;
	return iio_custom_assign(wishes.allowed, wishes.index, wishes.count + 1);
}

/*
 * @rivals is how many counters with users could be on one of @allowed, and
 * @reach is everywhere that those could be. That settles nearly every case.
 */
static bool box_has_room(struct iio_custom_box *box, u8 allowed, unsigned int rivals, u8 reach,
			 u64 now)
{
	u8 wanted = allowed & ~unavailable_counters(box, now);

	if (!allowed)
		return box->refused_at != now || box->refusals < MAX_REFUSALS;
	if (rivals < hweight8(wanted))
		return true;
	return reach & ~wanted && box_can_make_room(box, wanted, now);
}

/*
 * Returns a counter with one more user, or NULL if the box is full. It counts
 * once iio_custom_box_start() has succeeded; to let go, decrement its users.
 */
struct iio_custom_counter *iio_custom_box_reserve(struct iio_custom_box *box,
						  const struct iio_custom_setting *setting,
						  u64 now)
{
	struct iio_custom_counter *counter, *found = NULL;
	unsigned int rivals = 0;
	u8 reach = 0;

	if (box->fault)
		return NULL;

	iio_custom_for_each_counter(counter, box) {
		if (counter->users) {
			if (iio_custom_same_setting(&counter->setting, setting)) {
				counter->users++;
				return counter;
			}
			if (counter->setting.allowed & setting->allowed) {
				reach |= counter->setting.allowed;
				rivals++;
			}
		} else if (counter->running ? iio_custom_same_setting(&counter->setting, setting) :
					      !found) {
			found = counter;
		}
	}
	if (!box_has_room(box, setting->allowed, rivals, reach, now))
		return NULL;

	if (!found) {
		found = READ_ONCE(box->counters[box->nr_in_use]);
		if (!found)
			return NULL;
		box->in_use[box->nr_in_use++] = found;
		box->in_use[box->nr_in_use] = NULL;
	}
	found->setting = *setting;
	found->users = 1;
	return found;
}

/* Updates a running counter once in a pass, however many share it, and notes when. */
void iio_custom_counter_update(struct iio_custom_counter *counter, u64 now)
{
	struct iio_custom_link link = { .counter = counter };

	if (counter->stamp == now)
		return;
	counter->box->kind->read(&link, &link + 1, now);
	counter->stamp = now;
	counter->late = local_clock() - now;
}

static void note_stop(struct iio_custom_counter *counter)
{
	counter->running = false;
	counter->index = STOPPED_INDEX;
	counter->box->nr_running--;
}

static void note_start(struct iio_custom_counter *counter, u64 now)
{
	counter->stamp = now;
	counter->late = local_clock() - now;
	counter->started_at = now;
	counter->first_total = counter->total;
	counter->dormant_total = U64_MAX;
	counter->running = true;
	counter->box->nr_running++;
}

static void stop_counter(struct iio_custom_counter *counter)
{
	struct iio_custom_box *box = counter->box;

	if (box->kind->stop)
		box->kind->stop(counter);
	else
		box->source->release(box, counter->inner);
	note_stop(counter);
}

static bool start_counter(struct iio_custom_counter *counter, int index, u64 now)
{
	struct perf_event *inner = counter->inner;
	struct iio_custom_box *box = counter->box;

	local64_set(&inner->count, counter->total);
	if (box->source->take(box, inner, &counter->setting, index, PERF_EF_START))
		return false;

	/* If another user has that counter, the lender finds one that we had other plans for. */
	if (index >= 0 && inner->hw.idx != index) {
		box->source->release(box, inner);
		return false;
	}
	counter->index = inner->hw.idx;
	if (box->kind->started)
		box->kind->started(counter, now);
	note_start(counter, now);
	return true;
}

/* Starts @counter in place of an unused one on @index, without troubling the source. */
static bool take_over_counter(struct iio_custom_counter *counter, int index, u64 now)
{
	struct iio_custom_box *box = counter->box;
	struct iio_custom_counter *unused;

	if (!box->kind->retarget || box->fault)
		return false;
	iio_custom_for_each_counter(unused, box) {
		if (!unused->running || unused->users || unused->index != index)
			continue;
		swap(counter->inner, unused->inner);
		note_stop(unused);
		box->kind->retarget(counter);
		note_start(counter, now);
		return true;
	}
	return false;
}

/* Stops the counters that nobody uses among @indexes, a mask; any of them if it is 0. */
static bool stop_unused_counters(struct iio_custom_box *box, u8 indexes)
{
	unsigned int before = box->nr_running;
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box) {
		if (counter->running && !counter->users &&
		    (!indexes || indexes & BIT(counter->inner->hw.idx)))
			stop_counter(counter);
	}
	return box->nr_running != before;
}

void iio_custom_box_sweep(struct iio_custom_box *box)
{
	lockdep_assert_irqs_disabled();
	if (box->nr_running)
		stop_unused_counters(box, 0);
	/* Nobody looks at the freeze bit of a box that stands idle. */
	if (!box->nr_running)
		box->thawed = false;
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

static bool start_where_source_chooses(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box) {
		if (!counter->users || counter->running || start_counter(counter, -1, now))
			continue;
		if (!stop_unused_counters(box, 0) || !start_counter(counter, -1, now)) {
			note_refusal(box, 0, now);
			return false;
		}
	}
	return true;
}

/* Returns 0, -ENOSPC, or -EAGAIN when the source said no and another plan may work. */
static int start_as_assigned(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;
	struct wishes wishes;
	unsigned int i;

	if (box->kind->locate)
		box->kind->locate(box);
	list_wishes(box, now, &wishes);
	if (!iio_custom_assign(wishes.allowed, wishes.index, wishes.count))
		return -ENOSPC;

	for (i = 0; i < wishes.count; i++) {
		counter = wishes.counters[i];
		if (counter->running && counter->index != wishes.index[i]) {
			iio_custom_counter_update(counter, now);
			stop_counter(counter);
		}
	}
	for (i = 0; i < wishes.count; i++) {
		counter = wishes.counters[i];
		if (counter->running || take_over_counter(counter, wishes.index[i], now))
			continue;
		stop_unused_counters(box, BIT(wishes.index[i]));
		if (start_counter(counter, wishes.index[i], now))
			continue;
		if (!stop_unused_counters(box, counter->setting.allowed))
			note_refusal(box, BIT(wishes.index[i]), now);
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

	lockdep_assert_irqs_disabled();
	/* On any one box, either all settings name their counters or none does. */
	if (!box->in_use[0]->setting.allowed)
		return start_where_source_chooses(box, now);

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
