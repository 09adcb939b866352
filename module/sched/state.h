/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the scheduler keeps. Except where it says otherwise, it is used on one
 * CPU with interrupts off.
 *
 * The perf core stops at the first event that does not fit, so its rotation
 * would starve boxes that have room. We accept every event and take turns here.
 */
#ifndef IIO_CUSTOM_SCHED_STATE_H
#define IIO_CUSTOM_SCHED_STATE_H

#include <linux/hrtimer.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/prandom.h>
#include <linux/sched/clock.h>

#include "counters/box.h"

/* Whole rounds of 2 to 6 or 8 groups, and about a second */
#define IIO_CUSTOM_TRIAL_TURNS	240

struct iio_custom_request;
struct iio_custom_total;

/* The boxes of one PMU on one die */
struct iio_custom_die {
	struct pmu *pmu;
	bool parked;			/* changes under iio_custom_hotplug_lock() */

	struct mutex open_lock;		/* guards the next three, and the boxes' growth */
	struct list_head requests;
	unsigned int nr_events;
	unsigned int nr_settings;	/* of those */

	struct iio_custom_sched *sched;	/* that of the reading CPU, unless parked */
	struct hlist_node here;		/* among the dies that this CPU reads */
	struct hrtimer timer;
	u64 period;			/* 0 while the timer is off */
	u64 polled_at;
	s64 pass_ns;			/* what a pass has cost of late */
	struct rnd_state random;
	u32 stretch;			/* of the turns, for @turns_left more of them */
	u32 turns_left;

	unsigned int nr_boxes;
	struct iio_custom_box boxes[];
};

#define iio_custom_for_each_box(box, die) \
	for (box = (die)->boxes; box < (die)->boxes + (die)->nr_boxes; box++)

enum iio_custom_txn {
	IIO_CUSTOM_NO_TXN,
	IIO_CUSTOM_ADDING,
	IIO_CUSTOM_READING,
	IIO_CUSTOM_READ_DONE,		/* the first member's read served the whole group */
};

/*
 * Each PMU has one for each CPU. Only that of the CPU that reads the die places
 * anything; the others are parked and just queue.
 */
struct iio_custom_sched {
	u64 now;			/* one instant for a whole pass; never repeats */
	struct iio_custom_die *die;	/* NULL while parked */
	struct list_head rigid;		/* pinned and mixed groups, which the timer leaves on */
	struct list_head flexible;	/* the others, longest since their last turn first */
	struct list_head nice;		/* the same for those that get only what is left */
	u64 contended;			/* boxes that a waiting group needs */
	u64 vacated;			/* boxes where a counter may have no user */
	u64 refills_until;		/* the core's rotation emptied the queue, and may fill it */

	/* See doze.c */
	u64 dozing;			/* boxes of the groups that doze */
	bool stirred;			/* one of those must wake */
	unsigned int turns;		/* of the trial that is under way */
	u64 trial_began;

	/* Requests, by their @change */
	struct list_head arriving;	/* added by the core in this transaction */
	struct list_head leaving;	/* removed by the core, which may add them back at once */

	enum iio_custom_txn txn;
	bool changed;			/* a pass is due when the core is done */
	bool rescheduling;		/* the core is adding events, not just disabling one */
	bool busy;			/* a BPF program may read from inside our own code */
	bool migrating;			/* written from any CPU, under the hotplug lock */
};

/* The enabled events of a perf group that are ours. They run together or not at all. */
struct iio_custom_group {
	struct list_head queue;
	struct iio_custom_request *members;
	unsigned int size;
	u64 boxes;
	struct perf_event *leader;	/* gone if it is not the members' group_leader */
	bool only_iio;			/* every member is of the kind iio_custom_iio_box */
	bool pinned;
	bool mixed;			/* it has software events, which only the core can stop */
	bool nice;			/* every member is */

	bool placed;
	bool waits;			/* and the members' totals know */
	u64 placed_at;
	u64 last_turn;
	u64 joined_at;
	u64 stamp;			/* the members' ledgers reach up to here */
	u64 charged;			/* the running time taken from a software leader */
	bool plain;			/* the ledgers are empty, and no total was uneven... */
	int plain_at;			/* ...at this iio_custom_changes_to_totals */

	/* See doze.c */
	bool dozing;			/* the members count their wide settings */
	bool moved;			/* they have counted something in this trial */
	u8 wakeful;			/* for this many more trials */
	u16 turns;			/* that it had of IIO_CUSTOM_TRIAL_TURNS */
};

/* What an event has counted since perf was last told; see account.c */
struct iio_custom_ledger {
	u64 sum;			/* of its counters' totals, when last looked at */
	u64 gained;			/* at that look */
	u64 counted;
	u64 ran;
	u64 lost;
	u64 since;			/* 0 while the event is disabled */

	u64 running;			/* total_time_running, as last reported */
	u64 withheld;			/* from that, since the event joined its group */
	u64 left_at;			/* nonzero while it moves to another CPU */
};

struct iio_custom_selection {
	struct iio_custom_setting setting;
	struct iio_custom_setting plus;	/* counted too and added, unless its config is 0 */
	struct iio_custom_setting wide;	/* counts at least what @setting does; or its config is 0 */
	int only_die;			/* or -1 */
	u64 boxes;
	bool all_stacks;		/* it names none, so a sample may skip the empty ones */
	bool may_be_wildcard;		/* raw terms alone; see wildcard.c */
	bool nice;
};

/* One perf event */
struct iio_custom_request {
	struct perf_event *event;
	struct iio_custom_die *die;
	struct list_head node;		/* in the die's list of open events */
	struct iio_custom_selection selection;
	bool real;			/* it, or its group, counts something on this die */
	bool token_time;		/* if not, it still needs some running time */

	struct iio_custom_sched *sched;
	struct list_head change;
	struct iio_custom_group *group;	/* NULL while the core has not added it */
	struct iio_custom_request *next;	/* in that group */
	/* add() cannot allocate, so a group lives in its first member. */
	struct iio_custom_group own_group;

	struct iio_custom_ledger ledger;
	struct iio_custom_total *total;	/* NULL unless perf adds other dies' counts to it */
	unsigned int part;		/* of that total */
	int changes_seen;

	const struct iio_custom_box_kind *kind;
	struct iio_custom_link *links_end;
	struct iio_custom_link links[];
};

#define iio_custom_for_each_member(member, group) \
	for (member = (group)->members; member; member = member->next)

#define iio_custom_for_each_link(link, request) \
	for (link = (request)->links; link != (request)->links_end; link++)

static inline bool iio_custom_covers(const struct iio_custom_selection *selection,
				     const struct iio_custom_box *box)
{
	return (selection->only_die < 0 || selection->only_die == box->die) &&
	       selection->boxes & box->bit;
}

static inline unsigned int iio_custom_nr_settings(const struct iio_custom_selection *selection)
{
	return selection->plus.config ? 2 : 1;
}

/* The core makes each sibling of a closed leader a group of its own, and does not tell us. */
static inline bool iio_custom_is_orphan(const struct iio_custom_request *request)
{
	return request->event->group_leader != request->group->leader;
}

static inline u64 iio_custom_advance_clock(struct iio_custom_sched *sched)
{
	u64 now = local_clock();

	sched->now = max(now, sched->now + 1);
	return sched->now;
}

#endif /* IIO_CUSTOM_SCHED_STATE_H */
