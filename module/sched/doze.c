// SPDX-License-Identifier: GPL-2.0
/*
 * Idle ports need no turns.
 *
 * Groups that have taken turns for a whole trial without counting anything doze:
 * each member counts its event on all ports, so they share counters and all fit.
 * While those stand still, every member's count is 0. When one moves, that stretch
 * is dropped and the turns resume.
 *
 * A dozing group goes on reporting the share of time that it had in the trial. If it
 * claimed more, perf would scale the counts that follow by too little.
 */

#include "account.h"
#include "doze.h"
#include "queue.h"

/* About a minute, so that traffic which recurs never meets a dozing group */
#define WAKEFUL_TRIALS		80
/* Between two looks at a dozing group, in turns. The first is as long as a turn can be. */
#define WATCH_TURNS		2
#define ACCELERATOR_WATCH_TURNS	16

static bool takes_turns(const struct iio_custom_group *group)
{
	return !group->dozing && group->turns < IIO_CUSTOM_TRIAL_TURNS;
}

/* Its share must be one that it will get again, so no other user may have had a hand in it. */
static bool may_doze(const struct iio_custom_group *group, u64 trial_began)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	if (group->wakeful || !group->turns)
		return false;
	iio_custom_for_each_member(member, group) {
		if (!member->selection.wide.config || member->total)
			return false;
		iio_custom_for_each_link(link, member)
			if (link->box->taken || link->box->refused_at >= trial_began)
				return false;
	}
	return true;
}

/* The boxes where some group would get another share if others dozed */
static u64 doze_find_lively_boxes(struct iio_custom_sched *sched)
{
	struct iio_custom_group *group;
	u64 lively = 0, before;

	list_for_each_entry(group, &sched->rigid, queue)
		if (!group->pinned || !group->placed)
			lively |= group->boxes;
	list_for_each_entry(group, &sched->nice, queue)
		lively |= group->boxes;
	list_for_each_entry(group, &sched->flexible, queue) {
		if (group->moved)
			group->wakeful = WAKEFUL_TRIALS;
		else if (group->wakeful)
			group->wakeful--;
		group->moved = false;
		if (takes_turns(group) && !may_doze(group, sched->trial_began))
			lively |= group->boxes;
	}

	do {
		before = lively;
		list_for_each_entry(group, &sched->flexible, queue)
			if (takes_turns(group) && group->boxes & lively)
				lively |= group->boxes;
	} while (lively != before);
	return lively;
}

/* Before a change of turn. Returns the boxes that can doze, if this turn ends a trial. */
u64 iio_custom_doze_count_turn(struct iio_custom_sched *sched)
{
	struct iio_custom_group *group;
	u64 lively, drowsy = 0;

	if (!sched->turns)
		sched->trial_began = sched->now;
	list_for_each_entry(group, &sched->flexible, queue)
		if (!group->dozing)
			group->turns = (sched->turns ? group->turns : 0) + group->placed;
	if (++sched->turns < IIO_CUSTOM_TRIAL_TURNS)
		return 0;

	sched->turns = 0;
	lively = doze_find_lively_boxes(sched);
	list_for_each_entry(group, &sched->flexible, queue)
		if (takes_turns(group) && !(group->boxes & lively))
			drowsy |= group->boxes;
	return drowsy;
}

/* The groups on @boxes have ended their turns. The next pass places them all. */
void iio_custom_doze_begin(struct iio_custom_sched *sched, u64 boxes)
{
	struct iio_custom_group *group;

	if (!boxes)
		return;
	list_for_each_entry(group, &sched->flexible, queue) {
		if (!takes_turns(group) || !(group->boxes & boxes))
			continue;
		group->dozing = true;
		sched->dozing |= group->boxes;
	}
}

static unsigned int turns_between_looks(const struct iio_custom_group *group)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	iio_custom_for_each_member(member, group)
		iio_custom_for_each_link(link, member)
			if (READ_ONCE(*link->box->occupancy) == IIO_CUSTOM_OCCUPIED)
				return WATCH_TURNS;
	return ACCELERATOR_WATCH_TURNS;
}

/* Reads the dozing groups that are due. Returns how soon to call again, if a @turn is so long. */
u64 iio_custom_doze_watch(struct iio_custom_sched *sched, u64 turn)
{
	struct iio_custom_group *group;
	u64 period = U64_MAX;

	list_for_each_entry(group, &sched->flexible, queue) {
		u64 between;

		if (!group->dozing)
			continue;
		between = turn * turns_between_looks(group);
		period = min(period, between);
		if (sched->now + turn >= group->stamp + between)
			iio_custom_account_settle(group);
	}
	return period;
}

/* Makes every dozing group wait for a turn again. Check the boxes first. */
void iio_custom_doze_end(struct iio_custom_sched *sched)
{
	struct iio_custom_group *group;

	/* One that found no room even so need not try again soon. */
	list_for_each_entry(group, &sched->flexible, queue)
		group->moved |= group->dozing && !group->placed;

	iio_custom_queue_end_turns(sched, sched->dozing);
	list_for_each_entry(group, &sched->flexible, queue)
		group->dozing = false;
	sched->vacated |= sched->dozing;
	sched->dozing = 0;
	sched->stirred = false;
}
