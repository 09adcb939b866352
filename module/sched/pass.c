// SPDX-License-Identifier: GPL-2.0
/*
 * When a die's schedule changes: as the perf core adds and removes events, and
 * from the die's timer.
 *
 * Whenever one event is enabled, the core removes all the others and adds them
 * back. So del() only takes a note, and the real work waits for pmu_enable(),
 * which the core calls before it drops the context's lock.
 */

#include <linux/slab.h>

#include "account.h"
#include "counters/guard.h"
#include "pmu/pmu.h"

/* Far inside the fastest wrap (17 s), and all that one overwrite can void */
#define POLL_NS		NSEC_PER_SEC
/* To bound our share of the CPU, a turn lasts at least as long as this many passes. */
#define TURN_PER_PASS	16
#define ALL_BOXES	U32_MAX

static void enter(struct iio_custom_sched *sched)
{
	lockdep_assert_irqs_disabled();
	sched->busy = true;
	barrier();
	if (!sched->changed)
		iio_custom_advance_clock(sched);
	sched->changed = true;
}

static void leave(struct iio_custom_sched *sched)
{
	barrier();
	sched->busy = false;
}

/* Call before any counter starts: that thaws the die, and with it goes the evidence. */
static void check_freeze(struct iio_custom_die *die)
{
	struct iio_custom_box *box;

	if (!die || !die->boxes[0].registers || !iio_custom_guard_die_is_frozen(&die->boxes[0]))
		return;
	for (box = die->boxes; box < die->boxes + die->nr_local; box++)
		if (box->nr_running)
			box->fault = IIO_CUSTOM_OVERWRITTEN;
}

/* Call before counts are booked for good and controls are written. */
static void check_boxes(struct iio_custom_sched *sched, u32 boxes)
{
	struct iio_custom_die *die = sched->die;
	struct iio_custom_box *box;

	if (!die || !boxes || !die->boxes[0].registers)
		return;

	check_freeze(die);
	for (box = die->boxes; box < die->boxes + die->nr_local; box++)
		if (box->nr_running && boxes & IIO_CUSTOM_BOX_BIT(box))
			iio_custom_guard_check_all(box, sched->now);
}

static void clear_boxes(struct iio_custom_sched *sched, u32 boxes)
{
	iio_custom_sched_take_off(&sched->strict, boxes);
	iio_custom_sched_take_off(&sched->flexible, boxes);
}

static void recover_from_faults(struct iio_custom_sched *sched)
{
	struct iio_custom_die *die = sched->die;
	struct iio_custom_box *box;

	for (box = die->boxes; box < die->boxes + die->nr_local; box++) {
		if (likely(!box->fault))
			continue;
		clear_boxes(sched, IIO_CUSTOM_BOX_BIT(box));
		iio_custom_box_sweep(box);
		iio_custom_guard_recover(box, sched->now);
	}
}

/* Ends a change. Returns the period that the timer now needs, or 0. */
static u64 run_pass(struct iio_custom_sched *sched)
{
	struct iio_custom_die *die = sched->die;
	bool idle = list_empty(&sched->strict) && list_empty(&sched->flexible);
	struct iio_custom_box *box;

	sched->changed = false;
	if (!die)
		return 0;

	recover_from_faults(sched);
	iio_custom_sched_fill(sched, sched->vacated);
	for (box = die->boxes; box < die->boxes + die->nr_local; box++) {
		if (idle || sched->vacated & IIO_CUSTOM_BOX_BIT(box))
			iio_custom_box_sweep(box);
		if (idle)
			iio_custom_guard_forget(box);
	}
	sched->vacated = 0;

	if (idle) {
		for (box = die->boxes; box < die->boxes + die->nr_boxes; box++)
			iio_custom_box_rest(box);
		return 0;
	}
	if (!sched->contended)
		return POLL_NS;
	return min_t(u64, READ_ONCE(die->pmu->pmu.hrtimer_interval_ms) * NSEC_PER_MSEC, POLL_NS);
}

static void set_timer(struct iio_custom_die *die, u64 period, u64 now)
{
	/* Only the timer slows itself down, or steady changes could put it off for ever. */
	if (!period == !die->period && period >= die->period)
		return;

	if (!die->period)
		die->polled_at = now;
	die->period = period;
	if (period)
		hrtimer_start(&die->timer, ns_to_ktime(period), HRTIMER_MODE_REL_PINNED_HARD);
	else
		hrtimer_cancel(&die->timer);
}

static void finish(struct iio_custom_sched *sched)
{
	u64 period = run_pass(sched);

	if (sched->die)
		set_timer(sched->die, period, sched->now);
	leave(sched);
}

static void settle_placed(struct list_head *queue)
{
	struct iio_custom_request *unit;

	list_for_each_entry(unit, queue, queue)
		if (unit->placed)
			iio_custom_settle(unit);
}

/* Follows the cost of a pass slowly: turns of uneven length would be unfair. */
static ktime_t next_turn(struct iio_custom_die *die, s64 pass_ns)
{
	s64 capped = min_t(s64, pass_ns, 2 * die->pass_ns + 10 * NSEC_PER_USEC);

	die->pass_ns += (capped - die->pass_ns) / 16;
	return ns_to_ktime(clamp_t(s64, die->pass_ns * TURN_PER_PASS, die->period, POLL_NS));
}

static enum hrtimer_restart on_timer(struct hrtimer *timer)
{
	struct iio_custom_die *die = container_of(timer, struct iio_custom_die, timer);
	struct iio_custom_sched *sched = this_cpu_ptr(die->pmu->sched);
	struct iio_custom_box *box;

	enter(sched);
	if (die->period == POLL_NS || sched->now - die->polled_at >= POLL_NS) {
		die->polled_at = sched->now;
		check_boxes(sched, ALL_BOXES);
		settle_placed(&sched->strict);
		settle_placed(&sched->flexible);
	} else {
		check_boxes(sched, sched->contended);
	}
	for (box = die->boxes; box < die->boxes + die->nr_local; box++)
		iio_custom_guard_watch(box, sched->now);

	/* Other users may have left too. */
	sched->vacated |= sched->contended;
	iio_custom_sched_take_off(&sched->flexible, sched->contended);
	die->period = run_pass(sched);
	leave(sched);

	if (!die->period)
		return HRTIMER_NORESTART;
	hrtimer_forward_now(timer, next_turn(die, local_clock() - sched->now));
	return HRTIMER_RESTART;
}

static void let_go(struct iio_custom_request *request)
{
	list_del_init(&request->leaving);
	request->migrated = request->sched->migrating;
	iio_custom_sched_remove(request);
	iio_custom_report_time(request);
}

static void let_all_go(struct iio_custom_sched *sched)
{
	struct iio_custom_request *request, *next;
	u32 boxes = 0;

	list_for_each_entry(request, &sched->leaving, leaving)
		if (request->head->placed)
			boxes |= request->head->unit_boxes;
	check_boxes(sched, boxes);

	/* Backwards, so that a unit's head goes last and needs no heir. */
	list_for_each_entry_safe_reverse(request, next, &sched->leaving, leaving)
		let_go(request);
}

static struct iio_custom_request *queued_unit(struct perf_event *member, struct perf_event *event)
{
	struct iio_custom_request *request = member->pmu_private;

	if (member->pmu != event->pmu || !list_empty(&request->leaving))
		return NULL;
	return request->head;
}

static void join_group(struct iio_custom_sched *sched, struct iio_custom_request *request)
{
	struct perf_event *event = request->event, *leader = event->group_leader, *sibling;
	struct iio_custom_request *unit = queued_unit(leader, event);
	bool mixed = leader->pmu != event->pmu;

	if (!unit) {
		for_each_sibling_event(sibling, leader) {
			unit = unit ?: queued_unit(sibling, event);
			mixed |= sibling->pmu != event->pmu;
		}
	}

	/* Software events count on while we wait, so such groups are the core's to rotate. */
	request->strict = mixed || leader->attr.pinned;
	request->real |= mixed;
	request->leader = leader;
	request->nr_siblings = leader->nr_siblings;

	if (request->migrated)
		iio_custom_report_migration(request, sched->now);
	request->migrated = false;
	iio_custom_sched_join(sched, request, unit);
}

static bool place_strict(struct iio_custom_sched *sched, struct iio_custom_request *unit)
{
	if (iio_custom_sched_place(unit))
		return true;

	check_boxes(sched, unit->unit_boxes);
	iio_custom_sched_take_off(&sched->flexible, unit->unit_boxes);
	if (iio_custom_sched_place(unit))
		return true;

	/* What the core has not added back by now ranks below this unit. */
	let_all_go(sched);
	recover_from_faults(sched);
	return iio_custom_sched_place(unit);
}

int iio_custom_event_add(struct perf_event *event, int flags)
{
	struct iio_custom_sched *sched = iio_custom_this_sched(event->pmu);
	struct iio_custom_request *request = event->pmu_private;
	struct perf_event *leader = event->group_leader;
	int err = 0;

	event->hw.state = 0;
	if (request->head && request->leader == leader &&
	    request->nr_siblings == leader->nr_siblings) {
		list_del_init(&request->leaving);
		iio_custom_defer_time(request);
		return 0;
	}

	enter(sched);
	check_freeze(sched->die);
	if (request->head)
		let_go(request);
	join_group(sched, request);

	if (request->head->strict && sched->die && !place_strict(sched, request->head)) {
		iio_custom_sched_remove(request);
		event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
		err = -EAGAIN;
	}
	leave(sched);
	return err;
}

void iio_custom_event_del(struct perf_event *event, int flags)
{
	struct iio_custom_request *request = event->pmu_private;

	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	list_add_tail(&request->leaving, &request->sched->leaving);
}

void iio_custom_pmu_enable(struct pmu *pmu)
{
	struct iio_custom_sched *sched = iio_custom_this_sched(pmu);

	if (!sched->changed && list_empty(&sched->leaving))
		return;
	enter(sched);
	let_all_go(sched);
	finish(sched);
}

/* On the die's CPU: gives up the hardware. Events stay queued, and do not run. */
void iio_custom_die_park(void *data)
{
	struct iio_custom_die *die = data;
	struct iio_custom_sched *sched = this_cpu_ptr(die->pmu->sched);
	struct iio_custom_box *box;

	enter(sched);
	check_boxes(sched, ALL_BOXES);
	clear_boxes(sched, ALL_BOXES);
	recover_from_faults(sched);
	for (box = die->boxes; box < die->boxes + die->nr_local; box++) {
		iio_custom_box_sweep(box);
		iio_custom_guard_forget(box);
	}
	set_timer(die, 0, sched->now);
	sched->die = NULL;
	finish(sched);
}

/* On the CPU that is to read the die */
void iio_custom_die_unpark(void *data)
{
	struct iio_custom_die *die = data;
	struct iio_custom_sched *sched = this_cpu_ptr(die->pmu->sched);

	enter(sched);
	sched->die = die;
	sched->vacated = ALL_BOXES;
	finish(sched);
}

/* A parked die; the caller describes its boxes. */
struct iio_custom_die *iio_custom_die_alloc(struct iio_custom_pmu *pmu, unsigned int nr_boxes)
{
	struct iio_custom_die *die = kvzalloc(struct_size(die, boxes, nr_boxes), GFP_KERNEL);

	if (!die)
		return ERR_PTR(-ENOMEM);
	die->pmu = pmu;
	die->parked = true;
	mutex_init(&die->open_lock);
	INIT_LIST_HEAD(&die->requests);
	hrtimer_setup(&die->timer, on_timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	return die;
}

void iio_custom_die_free(struct iio_custom_die *die)
{
	unsigned int i;

	if (!die)
		return;
	for (i = 0; i < die->nr_boxes; i++)
		iio_custom_box_free(&die->boxes[i]);
	mutex_destroy(&die->open_lock);
	kvfree(die);
}
