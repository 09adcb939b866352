// SPDX-License-Identifier: GPL-2.0
/* Decides what fits on a box. Touches no hardware. */

#include <linux/bitops.h>

#include "box.h"

/* Bounds the work of one pass on a box whose source alone knows what fits. */
#define MAX_REFUSALS	8

struct matching {
	const u8 *allowed;
	int *index;
	int holder[IIO_CUSTOM_IIO_COUNTERS];
	u8 used;
	u8 visited;
};

static void give(struct matching *matching, int event, int counter)
{
	matching->index[event] = counter;
	matching->holder[counter] = event;
	matching->used |= BIT(counter);
}

/* Finds @event a counter, moving others along if it has to. */
static bool make_room(struct matching *matching, int event)
{
	u8 free = matching->allowed[event] & ~matching->used;
	u8 untried;

	if (free) {
		give(matching, event, __ffs(free));
		return true;
	}
	while ((untried = matching->allowed[event] & ~matching->visited)) {
		int counter = __ffs(untried);

		matching->visited |= BIT(counter);
		if (make_room(matching, matching->holder[counter])) {
			give(matching, event, counter);
			return true;
		}
	}
	return false;
}

/*
 * Gives each of @count events one of its @allowed counters, if any way exists.
 * @index holds where each is now, or -1, and receives the result. Events stay
 * where they are unless another needs the place.
 */
bool iio_custom_assign(const u8 *allowed, int *index, unsigned int count)
{
	struct matching matching = { .allowed = allowed, .index = index };
	unsigned int i;

	for (i = 0; i < count; i++) {
		if (index[i] >= 0 && allowed[i] & ~matching.used & BIT(index[i]))
			give(&matching, i, index[i]);
		else
			index[i] = -1;
	}
	for (i = 0; i < count; i++) {
		matching.visited = 0;
		if (index[i] < 0 && !make_room(&matching, i))
			return false;
	}
	return true;
}

static u8 unavailable(const struct iio_custom_box *box, u64 now)
{
	return box->taken | (box->refused_at == now ? box->refused : 0);
}

/* Lists an IIO box's counters that have users, as iio_custom_assign() takes them. */
unsigned int iio_custom_box_wanted(struct iio_custom_box *box, u64 now,
				   struct iio_custom_counter **counters, u8 *allowed, int *index)
{
	struct iio_custom_counter *counter;
	unsigned int count = 0;

	iio_custom_for_each_counter(counter, box) {
		u8 usable = ~unavailable(box, now);

		if (!counter->users)
			continue;
		if (counter->running)
			usable |= BIT(counter->index);
		counters[count] = counter;
		index[count] = counter->running ? counter->index : -1;
		allowed[count] = counter->setting.allowed & usable;
		count++;
	}
	return count;
}

static noinline bool can_make_room(struct iio_custom_box *box, u8 wanted, u64 now)
{
	struct iio_custom_counter *counters[IIO_CUSTOM_IIO_COUNTERS];
	int index[IIO_CUSTOM_IIO_COUNTERS];
	u8 allowed[IIO_CUSTOM_IIO_COUNTERS];
	unsigned int count = iio_custom_box_wanted(box, now, counters, allowed, index);

	if (count == IIO_CUSTOM_IIO_COUNTERS)
		return false;
	allowed[count] = wanted;
	index[count] = -1;
	return iio_custom_assign(allowed, index, count + 1);
}

/*
 * @rivals is how many counters with users could be on one of @allowed, and
 * @reach is everywhere that those could be. That settles nearly every case.
 */
static bool has_room(struct iio_custom_box *box, u8 allowed, unsigned int rivals, u8 reach, u64 now)
{
	u8 wanted = allowed & ~unavailable(box, now);

	if (!allowed)
		return box->refused_at != now || box->refusals < MAX_REFUSALS;
	if (rivals < hweight8(wanted))
		return true;
	return reach & ~wanted && can_make_room(box, wanted, now);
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
	if (!has_room(box, setting->allowed, rivals, reach, now))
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
