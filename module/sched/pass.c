// SPDX-License-Identifier: GPL-2.0
/* A pass makes a die's hardware follow its queue. It ends every change, and every timer tick. */

#include <linux/random.h>
#include <linux/slab.h>

#include "account.h"
#include "counters/guard.h"
#include "doze.h"
#include "pass.h"
#include "queue.h"

/* Far inside the fastest wrap (17 s), and all that one overwrite can void */
#define POLL_NS		NSEC_PER_SEC
/* To bound our share of the CPU, a turn lasts at least as long as this many passes. */
#define TURN_PER_PASS	16
/* Turns keep one length for whole rounds of 2, 3, 4 or 6 groups, so that all get the same. */
#define EQUAL_TURNS	12
/*
 * Soft on PREEMPT_RT, as the lender's own timers are. Giving a counter back cancels
 * one of those, which would wait for ever if we had interrupted it.
 */
#define TIMER_MODE	HRTIMER_MODE_REL_PINNED
#define STRETCH_ONE	1024
#define SQUARE_ONE	(STRETCH_ONE * STRETCH_ONE)

/* Each includes those before it. */
enum pass_check {
	CHECK_CONTROLS,
	CHECK_FREEZE,
	CHECK_POLL,
};

static void pass_check_boxes(struct iio_custom_sched *sched, u64 boxes, enum pass_check depth)
{
	/*
	 * While Linux 6.2 to 6.11 reschedule one PMU they disable all, and that
	 * makes the lender freeze its boxes.
	 */
	bool freeze = depth >= CHECK_FREEZE && !sched->rescheduling;
	struct iio_custom_die *die = sched->die;
	struct iio_custom_box *box;

	if (!die || !die->boxes->kind->check_die)
		return;
	die->boxes->kind->check_die(die->boxes, die->nr_boxes, sched->now, depth == CHECK_POLL);

	iio_custom_for_each_box(box, die) {
		if (boxes & box->bit && box->nr_running && box->kind->check)
			box->kind->check(box, sched->now, freeze);
		if (unlikely(box->taken))
			iio_custom_guard_watch(box, sched->now);
	}
}

/*
 * Looks for other programs on @boxes, and for a frozen die. Call before counts
 * are booked for good and before a counter starts, which thaws the die.
 */
void iio_custom_pass_check(struct iio_custom_sched *sched, u64 boxes)
{
	pass_check_boxes(sched, boxes, CHECK_FREEZE);
}

/* Any change may alter the shares, so it ends all dozing and the trial for that. */
void iio_custom_pass_wake(struct iio_custom_sched *sched)
{
	sched->turns = 0;
	sched->stirred = false;
	if (!sched->dozing)
		return;
	iio_custom_pass_check(sched, sched->dozing);
	iio_custom_doze_end(sched);
}

static void pass_clear_boxes(struct iio_custom_sched *sched, u64 boxes)
{
	iio_custom_queue_take_off(&sched->rigid, boxes);
	iio_custom_queue_end_turns(sched, boxes);
}

/* Takes everything off each box that has a fault, which cures it. */
void iio_custom_pass_recover(struct iio_custom_sched *sched)
{
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, sched->die) {
		if (likely(!box->fault))
			continue;
		pass_clear_boxes(sched, box->bit);
		iio_custom_box_sweep(box);
		iio_custom_guard_recover(box, sched->now);
	}
}

/* A mixed group takes its turns in the core's rotation, which only a failed add() would start. */
static void pass_rotate_mixed_groups(struct iio_custom_sched *sched)
{
	struct iio_custom_group *group;

	list_for_each_entry(group, &sched->rigid, queue) {
		if (!group->pinned && group->boxes & sched->contended) {
			iio_custom_ask_for_rotation(group->members->event);
			return;
		}
	}
}

static void pass_rest_boxes(struct iio_custom_die *die)
{
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, die) {
		iio_custom_box_sweep(box);
		iio_custom_guard_forget(box);
		iio_custom_box_rest(box);
	}
}

static bool pass_is_idle(const struct iio_custom_sched *sched)
{
	return list_empty(&sched->rigid) && list_empty(&sched->flexible) &&
	       list_empty(&sched->nice);
}

/* A nice group holds a counter only until another group waits for one of that box. */
void iio_custom_pass_displace_nice(struct iio_custom_sched *sched)
{
	u64 boxes = iio_custom_queue_boxes(&sched->nice, true);

	if (boxes)
		boxes &= iio_custom_queue_boxes(&sched->rigid, false) |
			 iio_custom_queue_boxes(&sched->flexible, false);
	if (!boxes)
		return;
	iio_custom_pass_check(sched, boxes);
	iio_custom_queue_take_off(&sched->nice, boxes);
}

static u64 die_turn_ns(const struct iio_custom_die *die)
{
	return min_t(u64, READ_ONCE(die->pmu->hrtimer_interval_ms) * NSEC_PER_MSEC, POLL_NS);
}

/* Returns the period that turns and polls now need, or 0. */
static u64 pass_run(struct iio_custom_sched *sched)
{
	struct iio_custom_die *die = sched->die;
	struct iio_custom_box *box;
	u64 vacated;

	if (die) {
		iio_custom_pass_displace_nice(sched);
		iio_custom_pass_recover(sched);
	}
	iio_custom_queue_fill(sched, sched->vacated);
	vacated = sched->vacated;
	sched->vacated = 0;
	sched->changed = false;
	if (sched->rescheduling && pass_is_idle(sched))
		sched->refills_until = sched->now + POLL_NS / 2;
	sched->rescheduling = false;
	if (!die)
		return 0;

	if (pass_is_idle(sched) && sched->now >= sched->refills_until) {
		pass_rest_boxes(die);
		return 0;
	}
	/* Dozing groups keep their spare counters, or others could change their shares unseen. */
	vacated &= ~sched->dozing;
	iio_custom_for_each_box(box, die)
		if (vacated & box->bit)
			iio_custom_box_sweep(box);
	if (!sched->contended)
		return POLL_NS;

	pass_rotate_mixed_groups(sched);
	return die_turn_ns(die);
}

static void die_set_timer(struct iio_custom_die *die, u64 period, u64 now)
{
	/* Only the timer slows itself down, or steady changes could put it off for ever. */
	if (!period == !die->period && period >= die->period)
		return;

	if (!die->period)
		die->polled_at = now;
	die->period = period;
	if (period)
		hrtimer_start(&die->timer, ns_to_ktime(period), TIMER_MODE);
	else
		hrtimer_try_to_cancel(&die->timer);
}

/* In place of iio_custom_pass_leave() */
void iio_custom_pass_finish(struct iio_custom_sched *sched)
{
	u64 period;

	iio_custom_pass_wake(sched);
	period = pass_run(sched);
	if (sched->die)
		die_set_timer(sched->die, period, sched->now);
	iio_custom_pass_leave(sched);
}

static void pass_settle_placed(struct list_head *queue)
{
	struct iio_custom_group *group;

	list_for_each_entry(group, queue, queue)
		if (group->placed)
			iio_custom_account_settle(group);
}

/*
 * Turns of one length would lock onto periodic traffic, so they are stretched
 * by a random 0.5 to 2, drawn so that equal time is spent at every frequency.
 * They follow the cost of a pass only slowly, since uneven turns within a round
 * would be unfair.
 */
static ktime_t die_next_turn(struct iio_custom_die *die, s64 pass_ns)
{
	s64 capped = min_t(s64, pass_ns, 2 * die->pass_ns + 10 * NSEC_PER_USEC);
	u64 turn, square;

	die->pass_ns += (capped - die->pass_ns) / 16;
	if (die->period == POLL_NS || !die->sched->contended)
		return ns_to_ktime(die->period);

	if (!die->turns_left--) {
		die->turns_left = EQUAL_TURNS - 1;
		square = SQUARE_ONE / 4 + prandom_u32_state(&die->random) % (SQUARE_ONE * 15 / 4);
		die->stretch = SQUARE_ONE / int_sqrt(square);
	}
	turn = max_t(u64, die->pass_ns * TURN_PER_PASS, die->period);
	return ns_to_ktime(min_t(u64, turn * die->stretch / STRETCH_ONE, POLL_NS));
}

static void pass_poll(struct iio_custom_sched *sched)
{
	struct iio_custom_counter *counter;
	struct iio_custom_box *box;

	sched->die->polled_at = sched->now;
	pass_check_boxes(sched, IIO_CUSTOM_ALL_BOXES, CHECK_POLL);
	pass_settle_placed(&sched->rigid);
	pass_settle_placed(&sched->flexible);
	pass_settle_placed(&sched->nice);

	/* A short run is read in full, whatever the map says. */
	iio_custom_for_each_box(box, sched->die)
		iio_custom_for_each_counter(counter, box)
			if (sched->now - counter->started_at >= POLL_NS / 2)
				counter->dormant_total = counter->first_total;
}

static void pass_end_turns(struct iio_custom_sched *sched, bool checked)
{
	u64 drowsy = iio_custom_doze_count_turn(sched), boxes = sched->contended | drowsy;

	if (!checked)
		pass_check_boxes(sched, boxes,
				 sched->die->turns_left ? CHECK_CONTROLS : CHECK_FREEZE);

	/* Other users may have left too. */
	sched->vacated |= boxes;
	iio_custom_queue_end_turns(sched, boxes);
	iio_custom_doze_begin(sched, drowsy);
}

static enum hrtimer_restart die_tick(struct iio_custom_die *die)
{
	struct iio_custom_sched *sched = die->sched;
	u64 watch = die_turn_ns(die);
	bool poll;

	iio_custom_pass_enter(sched);
	poll = die->period == POLL_NS || sched->now - die->polled_at >= POLL_NS;
	if (poll)
		pass_poll(sched);
	iio_custom_queue_split_orphans(sched);

	/* While others take turns the ticks are fast enough, and more groups may begin to doze. */
	if (sched->dozing) {
		u64 needed = iio_custom_doze_watch(sched, watch);

		watch = sched->contended ? watch : needed;
	}
	if (sched->stirred || sched->contended & sched->dozing)
		iio_custom_pass_wake(sched);
	if (sched->contended)
		pass_end_turns(sched, poll);

	die->period = pass_run(sched);
	if (sched->dozing)
		die->period = min(die->period, watch);
	iio_custom_pass_leave(sched);

	if (!die->period)
		return HRTIMER_NORESTART;
	hrtimer_forward_now(&die->timer, die_next_turn(die, local_clock() - sched->now));
	return HRTIMER_RESTART;
}

static enum hrtimer_restart die_timer_tick(struct hrtimer *timer)
{
	struct iio_custom_die *die = container_of(timer, struct iio_custom_die, timer);
	enum hrtimer_restart restart = HRTIMER_NORESTART;
	unsigned long flags;

	/* A soft timer may have been stopped, or started anew, on its way here. */
	local_irq_save(flags);
	if (die->period && !hrtimer_is_queued(timer))
		restart = die_tick(die);
	local_irq_restore(flags);
	return restart;
}

/*
 * On the die's CPU: gives up the hardware. Events stay queued, and do not run.
 * A last tick may be under way, so cancel the timer afterwards, where that may sleep.
 */
void iio_custom_die_park(struct iio_custom_die *die)
{
	struct iio_custom_sched *sched = die->sched;

	iio_custom_pass_enter(sched);
	iio_custom_pass_check(sched, IIO_CUSTOM_ALL_BOXES);
	pass_clear_boxes(sched, IIO_CUSTOM_ALL_BOXES);
	iio_custom_pass_recover(sched);
	pass_rest_boxes(die);
	die_set_timer(die, 0, sched->now);
	die->sched = NULL;
	sched->die = NULL;
	iio_custom_pass_finish(sched);
}

/* On the CPU that is to read the die, with that CPU's @sched */
void iio_custom_die_unpark(struct iio_custom_die *die, struct iio_custom_sched *sched)
{
	iio_custom_pass_enter(sched);
	die->sched = sched;
	sched->die = die;
	sched->vacated = IIO_CUSTOM_ALL_BOXES;
	iio_custom_pass_finish(sched);
}

/* A parked die with room for @nr_boxes, which the caller adds. */
struct iio_custom_die *iio_custom_die_alloc(struct pmu *pmu, unsigned int nr_boxes)
{
	struct iio_custom_die *die = kvzalloc(struct_size(die, boxes, nr_boxes), GFP_KERNEL);

	if (!die)
		return ERR_PTR(-ENOMEM);
	die->pmu = pmu;
	die->parked = true;
	mutex_init(&die->open_lock);
	INIT_LIST_HEAD(&die->requests);
	hrtimer_setup(&die->timer, die_timer_tick, CLOCK_MONOTONIC, TIMER_MODE);
	prandom_seed_state(&die->random, get_random_u64());
	return die;
}

void iio_custom_die_free(struct iio_custom_die *die)
{
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, die)
		iio_custom_box_free(box);
	mutex_destroy(&die->open_lock);
	kvfree(die);
}
