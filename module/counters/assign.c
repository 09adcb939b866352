// SPDX-License-Identifier: GPL-2.0
/* Matches events to the counters that can count them. */

#include <linux/bitops.h>

#include "assign.h"
#include "platforms/platform.h"

struct matching {
	const u8 *allowed;
	int *index;
	int holder[IIO_CUSTOM_IIO_COUNTERS];
	u8 used;
	u8 visited;
};

static void match_counter(struct matching *matching, int event, int counter)
{
	matching->index[event] = counter;
	matching->holder[counter] = event;
	matching->used |= BIT(counter);
}

/* Finds @event a counter, moving others along if it has to. */
static bool match_by_moving_others(struct matching *matching, int event)
{
	u8 free = matching->allowed[event] & ~matching->used;
	u8 untried;

	if (free) {
		match_counter(matching, event, __ffs(free));
		return true;
	}
	while ((untried = matching->allowed[event] & ~matching->visited)) {
		int counter = __ffs(untried);

		matching->visited |= BIT(counter);
		if (match_by_moving_others(matching, matching->holder[counter])) {
			match_counter(matching, event, counter);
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
			match_counter(&matching, i, index[i]);
		else
			index[i] = -1;
	}
	for (i = 0; i < count; i++) {
		matching.visited = 0;
		if (index[i] < 0 && !match_by_moving_others(&matching, i))
			return false;
	}
	return true;
}
