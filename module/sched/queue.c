// SPDX-License-Identifier: GPL-2.0
/*
 * The queue of units. A turn is iio_custom_sched_take_off() on the contended
 * boxes, then iio_custom_sched_fill(). Taking a unit off leaves its counters
 * running, so one that is placed again at once loses nothing.
 *
 * perf 6.1 adds up the dies before it scales, which is right only if an event
 * gets the same share on each. So every die schedules the whole machine, with
 * stand-ins for the boxes of the others, and all arrive at the same shares.
 */

#include "queue.h"

void iio_custom_sched_init(struct iio_custom_sched *sched)
{
	INIT_LIST_HEAD(&sched->strict);
	INIT_LIST_HEAD(&sched->flexible);
	INIT_LIST_HEAD(&sched->leaving);
}

static void unreserve(struct iio_custom_request *unit)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	unit->sched->vacated |= unit->unit_boxes;
	for (member = unit; member; member = member->next) {
		for (link = member->links; link < member->links + member->nr_links; link++) {
			if (!link->counter)
				return;
			link->counter->users--;
			link->counter = NULL;
		}
	}
}

static bool reserve(struct iio_custom_request *unit, u64 now)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	for (member = unit; member; member = member->next) {
		for (link = member->links; link < member->links + member->nr_links; link++) {
			link->counter = iio_custom_box_reserve(link->box, &member->setting, now);
			if (!link->counter)
				return false;
		}
	}
	return true;
}

/* Returns the box on which other users leave no room, if there is one. */
static struct iio_custom_box *start(struct iio_custom_request *unit, u64 now)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	for (member = unit; member; member = member->next)
		for (link = member->links; link < member->links + member->nr_local; link++)
			if (!link->counter->running && !iio_custom_box_start(link->box, now))
				return link->box;
	return NULL;
}

bool iio_custom_sched_place(struct iio_custom_request *unit)
{
	u64 now = unit->sched->now;
	struct iio_custom_box *full;

	if (!reserve(unit, now)) {
		unreserve(unit);
		return false;
	}
	full = start(unit, now);
	if (full) {
		unreserve(unit);
		iio_custom_box_restore(full, now);
		return false;
	}

	iio_custom_settle(unit);
	iio_custom_begin_counting(unit);
	unit->placed = true;
	return true;
}

/* Brings the unit's accounts up to date and makes it wait, at the end of @queue if it ran. */
static void end_turn(struct iio_custom_request *unit, struct list_head *queue)
{
	iio_custom_settle(unit);
	if (!unit->placed)
		return;
	unreserve(unit);
	unit->placed = false;
	unit->last_turn = unit->sched->now;
	list_move_tail(&unit->queue, queue);
}

static struct list_head *queue_of(struct iio_custom_request *unit)
{
	return unit->strict ? &unit->sched->strict : &unit->sched->flexible;
}

/* Makes every unit of @queue that runs on one of @boxes wait. */
void iio_custom_sched_take_off(struct list_head *queue, u32 boxes)
{
	struct iio_custom_request *unit, *next;
	LIST_HEAD(done);

	list_for_each_entry_safe(unit, next, queue, queue)
		if (unit->placed && unit->unit_boxes & boxes)
			end_turn(unit, &done);
	list_splice_tail(&done, queue);
}

/*
 * Places what fits, oldest first, and notes which boxes need turns. A unit that
 * was waiting already is tried only if it needs one of @boxes.
 */
void iio_custom_sched_fill(struct iio_custom_sched *sched, u32 boxes)
{
	struct list_head *queues[] = { &sched->strict, &sched->flexible };
	struct iio_custom_request *unit;
	u32 stand_ins_waiting = 0;
	bool any_spans = false;
	unsigned int i;

	sched->contended = 0;
	for (i = 0; i < ARRAY_SIZE(queues); i++) {
		list_for_each_entry(unit, queues[i], queue) {
			any_spans |= unit->spans;
			if (unit->placed)
				continue;
			if ((unit->unit_boxes & boxes || unit->joined_at == sched->now) &&
			    iio_custom_sched_place(unit))
				continue;
			if (unit->real)
				sched->contended |= unit->unit_boxes;
			else
				stand_ins_waiting |= unit->unit_boxes;
		}
	}

	/* Turns among stand-ins matter only to an event that covers both dies. */
	if (any_spans)
		sched->contended |= stand_ins_waiting;
}

/* A unit keeps its age while it is away, or one that is toggled often would never run. */
static void enqueue(struct iio_custom_request *unit)
{
	struct list_head *queue = queue_of(unit);
	struct iio_custom_request *older;

	unit->last_turn = unit->last_turn ?: unit->sched->now;
	list_for_each_entry_reverse(older, queue, queue)
		if (older->last_turn <= unit->last_turn)
			break;
	list_add(&unit->queue, &older->queue);
}

/* Queues @request as a member of @unit, or as a unit of its own if that is NULL. */
void iio_custom_sched_join(struct iio_custom_sched *sched, struct iio_custom_request *request,
			   struct iio_custom_request *unit)
{
	request->sched = sched;
	request->stamp = sched->now;
	request->head = unit ?: request;
	request->head->joined_at = sched->now;
	request->next = NULL;

	if (!unit) {
		request->unit_boxes = request->boxes;
		enqueue(request);
		return;
	}

	end_turn(unit, queue_of(unit));
	request->next = unit->next;
	unit->next = request;
	unit->unit_boxes |= request->boxes;
	unit->real |= request->real;
	unit->spans |= request->spans;
}

/* The rest of its unit is left waiting. */
void iio_custom_sched_remove(struct iio_custom_request *request)
{
	struct iio_custom_request *unit = request->head, *heir = request->next, *member;

	end_turn(unit, queue_of(unit));
	request->real |= unit->real;
	request->stamp = unit->stamp;

	if (request != unit) {
		for (member = unit; member->next != request;)
			member = member->next;
		member->next = heir;
	} else if (heir) {
		heir->last_turn = unit->last_turn;
		heir->stamp = unit->stamp;
		heir->unit_boxes = unit->unit_boxes;
		heir->strict = unit->strict;
		heir->real |= unit->real;
		heir->spans |= unit->spans;
		list_replace(&unit->queue, &heir->queue);
		for (member = heir; member; member = member->next)
			member->head = heir;
	} else {
		list_del(&unit->queue);
	}
	request->head = NULL;
}
