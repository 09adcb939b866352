// SPDX-License-Identifier: GPL-2.0
/*
 * Follows the perf core as it adds and removes events.
 *
 * Whenever one event is enabled, the core removes all the others and adds them
 * back. So add() and del() only take a note. A group that comes back as it left
 * stays on the hardware, and the rest of the work waits for pmu_enable(), which
 * the core calls before it drops the context's lock.
 */

#include "account.h"
#include "change.h"
#include "pass.h"
#include "queue.h"

void iio_custom_change_add(struct iio_custom_sched *sched, struct iio_custom_request *request)
{
	lockdep_assert_held(&request->event->ctx->lock);
	request->sched = sched;
	list_move_tail(&request->change, &sched->arriving);
}

void iio_custom_change_del(struct iio_custom_request *request)
{
	lockdep_assert_held(&request->event->ctx->lock);
	list_move_tail(&request->change, &request->sched->leaving);
}

/* Takes each of @requests out of its group. */
static void change_detach(struct iio_custom_sched *sched, struct list_head *requests)
{
	struct iio_custom_request *request;
	u64 boxes = 0;

	list_for_each_entry(request, requests, change)
		if (request->group && request->group->placed)
			boxes |= request->group->boxes;
	if (boxes || requests == &sched->arriving)
		iio_custom_pass_check(sched, boxes);

	list_for_each_entry(request, requests, change)
		if (request->group)
			iio_custom_queue_leave(request->group);
}

static void change_drop_leaving(struct iio_custom_sched *sched)
{
	change_detach(sched, &sched->leaving);
	while (!list_empty(&sched->leaving))
		list_del_init(sched->leaving.next);
}

static bool has_software_events(struct perf_event *event)
{
	struct perf_event *leader = event->group_leader, *sibling;

	if (leader->pmu != event->pmu)
		return true;
	for_each_sibling_event(sibling, leader)
		if (sibling->pmu != event->pmu)
			return true;
	return false;
}

/* Whether the arriving requests are @group, as it was */
static bool came_back_unchanged(struct iio_custom_sched *sched, struct iio_custom_group *group,
				bool mixed)
{
	struct iio_custom_request *request;
	unsigned int size = 0;

	if (!group || group->mixed != mixed)
		return false;
	list_for_each_entry(request, &sched->arriving, change) {
		if (request->group != group || iio_custom_is_orphan(request))
			return false;
		size++;
	}
	return size == group->size;
}

static struct iio_custom_group *change_form_group(struct iio_custom_sched *sched, bool mixed)
{
	struct iio_custom_request *members = NULL, *request, *previous;

	change_detach(sched, &sched->arriving);
	list_for_each_entry_safe_reverse(request, previous, &sched->arriving, change) {
		list_del_init(&request->change);
		request->next = members;
		members = request;
	}
	return iio_custom_queue_join(members, mixed);
}

/*
 * Gives @boxes to the groups that have waited for longer than @mixed. Only those
 * that the core has added back can have them: if @mixed fails, it adds no more.
 */
static void change_serve_elders(struct iio_custom_sched *sched, struct iio_custom_group *mixed,
				u64 boxes)
{
	struct iio_custom_group *group, *next;

	list_for_each_entry_safe(group, next, &sched->rigid, queue)
		if (group->placed && group->boxes & boxes && !list_empty(&group->members->change))
			iio_custom_queue_end_turn(group);

	list_for_each_entry(group, &sched->flexible, queue)
		if (!group->placed && group->boxes & boxes && list_empty(&group->members->change) &&
		    group->last_turn < mixed->last_turn)
			iio_custom_queue_place(group);
}

/* A pinned or mixed group cannot wait in our queue: it is placed now, or the core is told no. */
static bool change_place_at_once(struct iio_custom_sched *sched, struct iio_custom_group *group)
{
	bool has_rivals = !group->pinned && group->boxes & sched->contended;
	u64 boxes = group->boxes | (has_rivals ? sched->contended : 0);

	iio_custom_pass_wake(sched);
	iio_custom_pass_displace_nice(sched);
	if (!has_rivals && iio_custom_queue_place(group))
		return true;

	iio_custom_pass_check(sched, boxes);
	iio_custom_queue_end_turn(group);
	iio_custom_queue_end_turns(sched, boxes);
	if (!group->pinned)
		change_serve_elders(sched, group, boxes);
	if (iio_custom_queue_place(group))
		return true;

	/* What the core has not added back by now ranks below this group. */
	change_drop_leaving(sched);
	iio_custom_pass_recover(sched);
	return iio_custom_queue_place(group);
}

/* The core has added a whole group. If this fails, it removes the members again. */
int iio_custom_change_commit(struct iio_custom_sched *sched)
{
	struct iio_custom_request *first, *member;
	struct iio_custom_group *group;
	bool mixed, placed = true;

	sched->rescheduling = true;
	first = list_first_entry_or_null(&sched->arriving, struct iio_custom_request, change);
	if (!first)
		return 0;
	group = first->group;
	mixed = has_software_events(first->event);

	if (came_back_unchanged(sched, group, mixed)) {
		iio_custom_for_each_member(member, group) {
			list_del_init(&member->change);
			iio_custom_account_defer(member);
		}
		if (!mixed || group->pinned ||
		    (group->placed && !(group->boxes & sched->contended)))
			return 0;
		iio_custom_pass_enter(sched);
	} else {
		iio_custom_pass_enter(sched);
		group = change_form_group(sched, mixed);
	}

	if (sched->die && (group->pinned || mixed))
		placed = change_place_at_once(sched, group);
	else	/* It waits until the pass, and mixed groups behind it must know. */
		sched->contended |= group->boxes;
	iio_custom_pass_leave(sched);
	return placed ? 0 : -EAGAIN;
}

/* The core is done. */
void iio_custom_change_finish(struct iio_custom_sched *sched)
{
	if (!sched->changed && list_empty(&sched->leaving)) {
		sched->rescheduling = false;
		return;
	}
	iio_custom_pass_enter(sched);
	change_drop_leaving(sched);
	iio_custom_pass_finish(sched);
}

/* Gives the lender back all unpinned counters of @box. Follow with iio_custom_pass_finish(). */
void iio_custom_change_step_off(struct iio_custom_sched *sched, struct iio_custom_box *box)
{
	struct iio_custom_group *group, *next;

	iio_custom_pass_enter(sched);
	/* The core is at work on the lender, which has frozen the box for that. */
	sched->rescheduling = true;
	iio_custom_pass_check(sched, box->bit);

	iio_custom_queue_end_turns(sched, box->bit);
	list_for_each_entry_safe(group, next, &sched->rigid, queue)
		if (group->placed && !group->pinned && group->boxes & box->bit)
			iio_custom_queue_end_turn(group);
	iio_custom_box_sweep(box);
}
