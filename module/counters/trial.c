// SPDX-License-Identifier: GPL-2.0
/*
 * Tries a group at open with the allocator that will place it later. The trial
 * box passes each wish on to a real box's source, and starts nothing.
 */

#include <linux/slab.h>

#include "trial.h"

struct trial_event {
	struct perf_event inner;
	bool from_source;
};

/* The group can have its turn on any counter that we hold already. */
static int trial_take(struct iio_custom_box *box, struct perf_event *inner,
		      const struct iio_custom_setting *setting, int index, int flags)
{
	struct iio_custom_trial *trial = container_of(box, struct iio_custom_trial, box);
	struct trial_event *event = container_of(inner, struct trial_event, inner);

	event->from_source = (index < 0 || !(trial->ours & BIT(index))) &&
			     !trial->real->source->take(trial->real, inner, setting, index, 0);
	if (event->from_source)
		return 0;
	if (index < 0 ? !trial->nr_ours : !(trial->ours & BIT(index)))
		return -EBUSY;
	trial->nr_ours -= index < 0;
	inner->hw.idx = index;
	return 0;
}

static void trial_release(struct iio_custom_box *box, struct perf_event *inner)
{
	struct iio_custom_box *real = container_of(box, struct iio_custom_trial, box)->real;

	if (container_of(inner, struct trial_event, inner)->from_source)
		real->source->release(real, inner);
}

static struct iio_custom_reading trial_read(const struct iio_custom_link *link,
					    const struct iio_custom_link *end, u64 now)
{
	return (struct iio_custom_reading){};
}

static const struct iio_custom_source trial_source = {
	.take		= trial_take,
	.release	= trial_release,
};

static const struct iio_custom_box_kind trial_kind = { .read = trial_read };

struct iio_custom_trial *iio_custom_trial_alloc(void)
{
	struct iio_custom_trial *trial = kmalloc_obj(*trial);

	if (!trial)
		return NULL;
	trial->box = (struct iio_custom_box){ .kind = &trial_kind, .source = &trial_source };
	trial->most_in_use = 0;
	return trial;
}

void iio_custom_trial_free(struct iio_custom_trial *trial)
{
	unsigned int i;

	for (i = 0; trial && i < trial->most_in_use; i++)
		kfree(trial->counters[i].inner);
	kfree(trial);
}

void iio_custom_trial_clear(struct iio_custom_trial *trial)
{
	iio_custom_box_rest(&trial->box);
	trial->box.taken = 0;
	trial->box.refused_at = 0;
}

/* Returns false if @setting can never fit beside those added since the last clearing. */
bool iio_custom_trial_add(struct iio_custom_trial *trial, const struct iio_custom_setting *setting)
{
	unsigned int next = trial->box.nr_in_use;
	bool fits;

	/* Most groups need few counters, so each is set up only when it may be next. */
	if (next < ARRAY_SIZE(trial->counters) && !trial->box.counters[next]) {
		trial->counters[next] = (struct iio_custom_counter){ .box = &trial->box };
		trial->box.counters[next] = &trial->counters[next];
	}
	fits = iio_custom_box_reserve(&trial->box, setting, 1);
	trial->most_in_use = max(trial->most_in_use, trial->box.nr_in_use);
	return fits;
}

/* Allocates what a source needs for the largest set of settings so far. */
int iio_custom_trial_prepare(struct iio_custom_trial *trial)
{
	unsigned int i;

	for (i = 0; i < trial->most_in_use; i++) {
		struct trial_event *event;

		if (trial->counters[i].inner)
			continue;
		event = kzalloc_obj(*event);
		if (!event)
			return -ENOMEM;
		trial->counters[i].inner = &event->inner;
	}
	return 0;
}

/* Whether the settings would fit on @box if it were empty. May sleep. */
int iio_custom_trial_fits(struct iio_custom_trial *trial, struct iio_custom_box *box,
			  struct perf_event *event)
{
	if (!box->kind->check_group || trial->box.nr_in_use < 2)
		return 0;
	return iio_custom_trial_prepare(trial) ?: box->kind->check_group(box, &trial->box, event);
}

/* Whether other users leave room for the settings on @box. Call iio_custom_trial_prepare(). */
bool iio_custom_trial_has_room(struct iio_custom_trial *trial, struct iio_custom_box *box)
{
	struct iio_custom_counter *counter;
	bool room;

	trial->real = box;
	trial->nr_ours = box->nr_running;
	trial->ours = 0;
	iio_custom_for_each_counter(counter, box)
		if (counter->running && counter->setting.allowed)
			trial->ours |= BIT(counter->inner->hw.idx);

	/* While we keep off a box for a moment, we do not know yet what will be left. */
	trial->box.taken = box->quiet_at ? 0 : box->taken;
	trial->box.refused_at = 0;
	room = iio_custom_box_start(&trial->box, 1);

	iio_custom_for_each_counter(counter, &trial->box)
		counter->users = 0;
	iio_custom_box_sweep(&trial->box);
	iio_custom_for_each_counter(counter, &trial->box)
		counter->users = 1;
	return room;
}
