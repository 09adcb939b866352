// SPDX-License-Identifier: GPL-2.0
/* Refuses, at open, an event or a group that could not be counted truthfully. */

#include <linux/slab.h>
#include <linux/smp.h>

#include "iio_custom.h"
#include "lender/find.h"
#include "pmu.h"
#include "refuse.h"
#include "counters/source.h"

struct trial {
	struct iio_custom_request *request;
	bool uniform;			/* its boxes all get the same events of the group */
	unsigned int most;		/* counters that the group needs on any one of them */
	struct iio_custom_box *full;

	/* The different settings that the group needs on one box */
	unsigned int count;
	const struct iio_custom_setting *settings[IIO_CUSTOM_COUNTER_OBJECTS];
	u8 allowed[IIO_CUSTOM_COUNTER_OBJECTS];
	int index[IIO_CUSTOM_COUNTER_OBJECTS];

	unsigned int nr_scratch;
	struct perf_event *scratch[IIO_CUSTOM_COUNTER_OBJECTS];
};

static bool note_setting(struct trial *trial, const struct iio_custom_setting *setting)
{
	unsigned int i;

	for (i = 0; i < trial->count; i++)
		if (iio_custom_same_setting(trial->settings[i], setting))
			return true;
	if (i == ARRAY_SIZE(trial->settings))
		return false;

	trial->settings[i] = setting;
	trial->allowed[i] = setting->allowed;
	trial->index[i] = -1;
	trial->count++;
	return true;
}

static __always_inline int note_member(struct trial *trial, struct perf_event *member,
				       const struct iio_custom_box *box)
{
	struct iio_custom_request *other = member->pmu_private, *request = trial->request;

	if (member->pmu != request->event->pmu)
		return is_software_event(member) ? 0 : -EXDEV;
	if (!(other->boxes & request->boxes))
		return 0;
	if (request->boxes & ~other->boxes || other->only_die != request->only_die)
		trial->uniform = false;
	if (!iio_custom_covers(other->only_die, other->boxes, box))
		return 0;
	return note_setting(trial, &other->setting) ? 0 : -EINVAL;
}

/* Lists what the group needs on @box. On an IIO box, also finds each setting a counter. */
static int plan(struct trial *trial, const struct iio_custom_box *box)
{
	struct perf_event *event = trial->request->event, *leader = event->group_leader, *sibling;
	int err = 0;

	trial->count = 0;
	note_setting(trial, &trial->request->setting);
	if (event != leader) {
		err = note_member(trial, leader, box);
		for_each_sibling_event(sibling, leader)
			err = err ?: note_member(trial, sibling, box);
	}
	trial->most = max(trial->most, trial->count);

	if (err || !box->registers)
		return err;
	return iio_custom_assign(trial->allowed, trial->index, trial->count) ? 0 : -EINVAL;
}

static int provide_scratch(struct trial *trial)
{
	for (; trial->nr_scratch < trial->most; trial->nr_scratch++) {
		trial->scratch[trial->nr_scratch] = kzalloc_obj(struct perf_event);
		if (!trial->scratch[trial->nr_scratch])
			return -ENOMEM;
	}
	return 0;
}

static int check_group_on(struct trial *trial, struct iio_custom_box *box)
{
	int err = plan(trial, box);

	if (!err && !box->registers && trial->count > 1)
		err = provide_scratch(trial) ?:
		      iio_custom_lender_check_group(box->lender, trial->request->event,
						    trial->settings, trial->count, trial->scratch);
	if (err == -EXDEV)
		return iio_custom_refuse(-EINVAL, "the group has an event of another hardware PMU");
	if (err == -EINVAL)
		return iio_custom_refuse(err, "the group can never fit on box %u of die %u",
					 box->id, box->die);
	return err;
}

/* The stand-ins too, so that a group is refused on every die or on none. */
static int check_group(struct trial *trial)
{
	struct iio_custom_request *request = trial->request;
	unsigned int i = 0;
	int err;

	do {
		err = check_group_on(trial, request->links[i].box);
	} while (!err && !trial->uniform && ++i < request->nr_links);
	return err;
}

/* Skipping a box that fails would give a short sum. IIO boxes are alike, and never go. */
static int check_lenders(struct iio_custom_request *request)
{
	unsigned int i, cpu = request->event->cpu;
	int err = 0;

	for (i = 0; i < request->nr_local && !err; i++) {
		struct iio_custom_box *box = request->links[i].box;
		struct pmu *lender = READ_ONCE(box->lender);

		if (!lender)
			continue;
		err = iio_custom_lender_check(lender, cpu, &request->setting);
		if (box->registers)
			break;
	}
	return err;
}

/* When another user has counter @index, the lender may offer one that cannot count the event. */
static bool take_allowed(struct trial *trial, struct iio_custom_box *box, unsigned int i, int index)
{
	if (box->source->take(box, trial->scratch[i], trial->settings[i], index, 0))
		return false;
	if (trial->allowed[i] & BIT(trial->scratch[i]->hw.idx))
		return true;
	box->source->release(box, trial->scratch[i]);
	return false;
}

static bool take_any(struct trial *trial, struct iio_custom_box *box, unsigned int i, u8 *used)
{
	unsigned long candidates = trial->allowed[i] & ~*used;
	int index = trial->index[i];

	if (!box->registers)
		return !box->source->take(box, trial->scratch[i], trial->settings[i], -1, 0);

	while (!take_allowed(trial, box, i, index)) {
		candidates &= ~BIT(index);
		if (!candidates)
			return false;
		index = __ffs(candidates);
	}
	*used |= BIT(index);
	return true;
}

static bool has_room(struct trial *trial, struct iio_custom_box *box)
{
	struct iio_custom_counter *counter;
	u8 wanted = 0, used = 0;
	unsigned int i, taken;

	if (!trial->uniform)
		plan(trial, box);
	for (i = 0; i < trial->count; i++)
		wanted |= trial->allowed[i];

	/* Where we hold counters already, the group can have its turn on those. */
	iio_custom_for_each_counter(counter, box)
		if (counter->running && (!wanted || wanted & BIT(counter->inner->hw.idx)))
			return true;

	for (taken = 0; taken < trial->count; taken++)
		if (!take_any(trial, box, taken, &used))
			break;
	for (i = 0; i < taken; i++)
		box->source->release(box, trial->scratch[i]);
	return taken == trial->count;
}

static void find_full_box(void *data)
{
	struct trial *trial = data;
	struct iio_custom_request *request = trial->request;
	unsigned int i;

	if (!iio_custom_this_sched(request->event->pmu)->die)
		return;
	for (i = 0; i < request->nr_local && !trial->full; i++)
		if (!has_room(trial, request->links[i].box))
			trial->full = request->links[i].box;
}

static bool only_we_borrow(const struct iio_custom_request *request)
{
	unsigned int i;

	for (i = 0; i < request->nr_local; i++)
		if (!READ_ONCE(request->links[i].box->lender))
			return false;
	return !iio_custom_lenders_have_users();
}

/*
 * If one die never runs, perf scales up the other dies' counts and prints that.
 * The core checks permissions after event_init(), so the trial starts nothing.
 */
static int check_room(struct trial *trial)
{
	struct iio_custom_request *request = trial->request;
	bool free_running = request->setting.config != IIO_CUSTOM_FIXED_EVENT &&
			    (request->setting.config & IIO_CUSTOM_EVENT) == IIO_CUSTOM_FIXED_EVENT;

	if (!request->spans || free_running || only_we_borrow(request))
		return 0;
	if (provide_scratch(trial))
		return -ENOMEM;

	smp_call_function_single(request->event->cpu, find_full_box, trial, true);
	if (trial->full)
		return iio_custom_refuse(-EBUSY, "other users leave no room on box %u of die %u",
					 trial->full->id, trial->full->die);
	return 0;
}

int iio_custom_check_fit(struct iio_custom_request *request)
{
	struct trial trial = { .request = request, .uniform = true };
	int err = check_lenders(request) ?: check_group(&trial) ?: check_room(&trial);

	while (trial.nr_scratch)
		kfree(trial.scratch[--trial.nr_scratch]);
	return err;
}
