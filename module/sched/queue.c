// SPDX-License-Identifier: GPL-2.0
/*
 * The queue of groups. A turn is iio_custom_queue_take_off() on the contended
 * boxes, then iio_custom_queue_fill(). Taking a group off leaves its counters
 * running, so one that is placed again at once loses nothing.
 */

#include "account.h"
#include "counters/kinds.h"
#include "queue.h"

void iio_custom_queue_init(struct iio_custom_sched *sched)
{
	INIT_LIST_HEAD(&sched->rigid);
	INIT_LIST_HEAD(&sched->flexible);
	INIT_LIST_HEAD(&sched->nice);
	INIT_LIST_HEAD(&sched->arriving);
	INIT_LIST_HEAD(&sched->leaving);
}

static struct iio_custom_sched *sched_of(const struct iio_custom_group *group)
{
	return group->members->sched;
}

static struct list_head *queue_of(const struct iio_custom_group *group)
{
	struct iio_custom_sched *sched = sched_of(group);

	if (group->pinned || group->mixed)
		return &sched->rigid;
	return group->nice ? &sched->nice : &sched->flexible;
}

static void group_unreserve(struct iio_custom_group *group)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	sched_of(group)->vacated |= group->boxes;
	iio_custom_for_each_member(member, group) {
		iio_custom_for_each_link(link, member) {
			if (!link->counter)
				return;
			link->counter->users--;
			link->counter = NULL;
		}
	}
}

static bool group_reserve(struct iio_custom_group *group, u64 now)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	iio_custom_for_each_member(member, group) {
		iio_custom_for_each_link(link, member) {
			const struct iio_custom_setting *setting =
				group->dozing ? &member->selection.wide : link->setting;

			link->counter = iio_custom_box_reserve(link->box, setting, now);
			if (!link->counter)
				return false;
		}
	}
	return true;
}

/* Returns the box on which other users leave no room, if there is one. */
static struct iio_custom_box *group_start(struct iio_custom_group *group, u64 now)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;

	iio_custom_for_each_member(member, group)
		iio_custom_for_each_link(link, member)
			if (!link->counter->running && !iio_custom_box_start(link->box, now))
				return link->box;
	return NULL;
}

/* Puts a waiting group on the hardware, if it fits. The die must not be parked. */
bool iio_custom_queue_place(struct iio_custom_group *group)
{
	u64 now = sched_of(group)->now;
	struct iio_custom_box *full;

	if (!group_reserve(group, now)) {
		group_unreserve(group);
		return false;
	}
	full = group_start(group, now);
	if (full) {
		group_unreserve(group);
		iio_custom_box_restore(full, now);
		return false;
	}

	iio_custom_account_settle(group);
	iio_custom_account_begin(group);
	group->placed = true;
	group->placed_at = now;
	return true;
}

static void group_end_turn(struct iio_custom_group *group, struct list_head *queue)
{
	iio_custom_account_settle(group);
	if (!group->placed)
		return;
	group_unreserve(group);
	group->placed = false;

	/* A turn that ends in the pass that began it was no turn. */
	if (group->placed_at == sched_of(group)->now)
		return;
	group->last_turn = sched_of(group)->now;
	list_move_tail(&group->queue, queue);
}

/* Brings the group's ledgers up to date and makes it wait, behind all others if it ran. */
void iio_custom_queue_end_turn(struct iio_custom_group *group)
{
	group_end_turn(group, queue_of(group));
}

/* Makes every group of @queue that runs on one of @boxes wait. */
void iio_custom_queue_take_off(struct list_head *queue, u64 boxes)
{
	struct iio_custom_group *group, *next;
	LIST_HEAD(done);

	list_for_each_entry_safe(group, next, queue, queue)
		if (group->placed && group->boxes & boxes)
			group_end_turn(group, &done);
	list_splice_tail(&done, queue);
}

/* The same for every group that the timer may stop */
void iio_custom_queue_end_turns(struct iio_custom_sched *sched, u64 boxes)
{
	iio_custom_queue_take_off(&sched->flexible, boxes);
	iio_custom_queue_take_off(&sched->nice, boxes);
}

/* The boxes of the groups of @queue that are on the hardware, or of those that are not */
u64 iio_custom_queue_boxes(struct list_head *queue, bool placed)
{
	struct iio_custom_group *group;
	u64 boxes = 0;

	list_for_each_entry(group, queue, queue)
		if (group->placed == placed)
			boxes |= group->boxes;
	return boxes;
}

static void queue_fill_from(struct iio_custom_sched *sched, struct list_head *queue, u64 boxes)
{
	struct iio_custom_group *group;

	list_for_each_entry(group, queue, queue) {
		if (group->placed)
			continue;
		if (sched->die && (group->boxes & boxes || !group->boxes ||
				   group->joined_at == sched->now) &&
		    iio_custom_queue_place(group))
			continue;
		sched->contended |= group->boxes;
		if (!group->waits)
			iio_custom_account_wait(group);
	}
}

/*
 * Places what fits, oldest first, and notes which boxes need turns. A group
 * that was waiting already is tried only if it needs one of @boxes.
 */
void iio_custom_queue_fill(struct iio_custom_sched *sched, u64 boxes)
{
	sched->contended = 0;
	queue_fill_from(sched, &sched->rigid, boxes);
	queue_fill_from(sched, &sched->flexible, boxes);
	queue_fill_from(sched, &sched->nice, boxes);
}

/* Makes @members, a list, the members of the group that lives in the first of them. */
static struct iio_custom_group *group_adopt(struct iio_custom_request *members)
{
	struct iio_custom_group *group = &members->own_group;
	struct iio_custom_request *member;

	group->members = members;
	group->size = 0;
	group->boxes = 0;
	group->only_iio = true;
	iio_custom_for_each_member(member, group) {
		member->group = group;
		group->size++;
		group->only_iio &= member->kind == &iio_custom_iio_box;
		if (member->links != member->links_end)
			group->boxes |= member->selection.boxes;
	}
	return group;
}

/* A group keeps its age while it is away, or one that is toggled often would never run. */
static void group_enqueue(struct iio_custom_group *group)
{
	struct list_head *queue = queue_of(group);
	struct iio_custom_group *older;

	group->last_turn = group->last_turn ?: sched_of(group)->now;
	list_for_each_entry_reverse(older, queue, queue)
		if (older->last_turn <= group->last_turn)
			break;
	list_add(&group->queue, &older->queue);
}

/* Queues @members, a list of requests that are in no group, as a new one. */
struct iio_custom_group *iio_custom_queue_join(struct iio_custom_request *members, bool mixed)
{
	struct iio_custom_group *group = group_adopt(members);
	struct iio_custom_request *member;

	group->leader = members->event->group_leader;
	group->pinned = group->leader->attr.pinned;
	group->mixed = mixed;
	group->nice = true;
	iio_custom_for_each_member(member, group)
		group->nice &= member->selection.nice;
	group->placed = false;
	group->waits = false;
	group->plain = false;
	group->dozing = false;
	group->joined_at = members->sched->now;
	group->stamp = members->sched->now;
	group->charged = 0;
	group_enqueue(group);

	/* The members share their times, so one that counts nothing here must have them too. */
	iio_custom_for_each_member(member, group) {
		member->real |= group->boxes || mixed;
		iio_custom_account_join(member);
	}
	return group;
}

/* Removes the members that the core has added or removed. The rest are left waiting. */
void iio_custom_queue_leave(struct iio_custom_group *group)
{
	struct iio_custom_request *leavers, **last_leaver = &leavers;
	struct iio_custom_request *stayers, **last_stayer = &stayers;
	struct iio_custom_request *member;

	iio_custom_queue_end_turn(group);
	iio_custom_for_each_member(member, group) {
		struct iio_custom_request ***last = list_empty(&member->change) ? &last_stayer :
										  &last_leaver;

		**last = member;
		*last = &member->next;
	}
	*last_leaver = NULL;
	*last_stayer = NULL;

	iio_custom_account_leave(leavers);
	for (member = leavers; member; member = member->next)
		member->group = NULL;

	if (!stayers) {
		list_del(&group->queue);
		return;
	}
	if (group != &stayers->own_group) {
		stayers->own_group = *group;
		list_replace(&group->queue, &stayers->own_group.queue);
	}
	group_adopt(stayers);
}

static void group_split(struct iio_custom_group *group)
{
	struct iio_custom_request *member = group->members, *next;

	iio_custom_queue_end_turn(group);
	list_del(&group->queue);
	sched_of(group)->stirred = true;
	for (; member; member = next) {
		next = member->next;
		member->next = NULL;
		member->own_group.last_turn = group->last_turn;
		iio_custom_queue_join(member, false);
	}
}

/* Gives each sibling of a closed leader its own turns, as it is a group of its own now. */
void iio_custom_queue_split_orphans(struct iio_custom_sched *sched)
{
	struct list_head *queues[] = { &sched->rigid, &sched->flexible, &sched->nice };
	struct iio_custom_group *group, *next;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(queues); i++)
		list_for_each_entry_safe(group, next, queues[i], queue)
			if (iio_custom_is_orphan(group->members))
				group_split(group);
}
