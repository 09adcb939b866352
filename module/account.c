// SPDX-License-Identifier: GPL-2.0
/*
 * Tells perf what was counted, and for how long.
 *
 * To the perf core an event is running from add() to del(), also while it
 * waits in our queue or another program has spoiled its counters. There is no
 * interface for saying so, and a count that claims time it did not have is a
 * wrong number. So this file, and no other, corrects total_time_running.
 *
 * The core's clock is not quite ours, so subtracting could take the time
 * backwards. Instead, what the core added since the last correction is shared
 * out in the ratio of request->ran to request->lost, and request->running keeps
 * the corrected total. All corrections happen under the context's lock.
 */

#include <linux/math64.h>

#include "account.h"
#include "counter.h"
#include "pmu.h"

enum { SINGLE_READ, GROUP_READ, GROUP_READ_SETTLED };

/* Returns whether the counters were sound since the last time. */
static __always_inline bool collect(struct iio_custom_request *member, u64 now)
{
	struct iio_custom_link *link = member->links, *end = link + member->nr_local;
	unsigned int faults = 0;
	u64 sum = 0;

	for (; link < end; link++) {
		struct iio_custom_counter *counter = link->counter;

		iio_custom_counter_update(counter, now);
		sum += counter->total - link->seen;
		link->seen = counter->total;
		faults |= counter->box->fault;
	}
	member->pending = sum;
	return !faults;
}

/* @now names the pass or read; @until is when the unit's counters were really read. */
static __always_inline void settle(struct iio_custom_request *unit, u64 now, u64 until)
{
	u64 elapsed = max_t(s64, until - unit->stamp, 0);
	struct iio_custom_request *member;
	bool counted = unit->placed;

	if (unit->settled_at == now)
		return;
	unit->settled_at = now;

	if (likely(unit->placed))
		for (member = unit; member; member = member->next)
			counted &= collect(member, now);

	/* A group has one running time, so a fault anywhere voids the stretch for all. */
	for (member = unit; member; member = member->next) {
		member->stamp += elapsed;
		if (likely(counted)) {
			local64_add(member->pending, &member->event->count);
			member->ran += elapsed;
		} else {
			member->lost += elapsed;
		}
	}
}

/*
 * Reads the unit's counters in a pass, and returns the mean time of that. MSR
 * accesses are slow: a pass can last a good part of a turn, and a unit that was
 * credited with the time before its counters started would read low.
 */
static u64 read_in_pass(struct iio_custom_request *unit, u64 now)
{
	struct iio_custom_request *member;
	s64 late = 0, count = 0;
	unsigned int i;

	for (member = unit; member; member = member->next) {
		for (i = 0; i < member->nr_local; i++) {
			iio_custom_counter_update_timed(member->links[i].counter, now);
			late += member->links[i].counter->late;
		}
		count += member->nr_local;
	}
	return count ? now + late / count : now;
}

/* Books the counts and the time since the unit was last settled. */
void iio_custom_settle(struct iio_custom_request *unit)
{
	u64 now = unit->sched->now;

	settle(unit, now, unit->placed ? read_in_pass(unit, now) : now);
}

/* Skips what the unit's counters, which may be shared, have counted so far. */
void iio_custom_begin_counting(struct iio_custom_request *unit)
{
	u64 now = unit->sched->now, begin = read_in_pass(unit, now);
	struct iio_custom_request *member;
	u64 waited = 0;

	/* As with any PMU, the time it takes to enable an event is no wait. */
	if (unit->joined_at != now && begin > unit->stamp)
		waited = begin - unit->stamp;

	for (member = unit; member; member = member->next) {
		collect(member, now);
		member->lost += waited;
		member->stamp = begin;
	}
}

static noinline void withhold_time(struct iio_custom_request *request, u64 active)
{
	struct perf_event *event = request->event, *leader = event->group_leader;
	u64 share = active;

	if (request->head)
		request->real |= request->head->real;

	/* With no times either, this die drops out of perf's sum, and out of its scaling. */
	if (!request->real) {
		event->total_time_enabled = 0;
		share = 0;
	} else if (request->lost) {
		share = mul_u64_u64_div_u64(active, request->ran, request->ran + request->lost);
	}
	request->running += share;
	event->total_time_running = request->running;
	request->lost = 0;

	/* A group read carries only the leader's times. */
	if (leader->pmu != event->pmu && (!request->head || request->head == request) &&
	    (leader->attr.read_format | event->attr.read_format) & PERF_FORMAT_GROUP)
		leader->total_time_running -= active - share;
}

static __always_inline void report_time(struct iio_custom_request *request)
{
	u64 active = request->event->total_time_running - request->running;

	/* A BPF read: the core has not booked this stretch yet. */
	if (unlikely(!active))
		return;

	if (unlikely(request->lost || !request->real))
		withhold_time(request, active);
	else
		request->running += active;
	request->ran = 0;
}

void iio_custom_report_time(struct iio_custom_request *request)
{
	report_time(request);
}

/*
 * For an event that the core has just removed and added back. A reader on
 * another CPU may be about to fetch its times, so leave no uncorrected time
 * there: the core books it again at its next update.
 */
void iio_custom_defer_time(struct iio_custom_request *request)
{
	struct perf_event *event = request->event;
	u64 active = event->total_time_running - request->running;

	if (request->head->placed && !request->lost && request->real)
		return;
	event->total_time_running -= active;
	event->total_time_enabled -= active;
	event->tstamp -= active;
}

/* The core books no time while it moves an event to another CPU, yet the traffic went on. */
void iio_custom_report_migration(struct iio_custom_request *request, u64 now)
{
	if (request->real && now > request->stamp)
		request->event->total_time_enabled += now - request->stamp;
}

void iio_custom_event_read(struct perf_event *event)
{
	struct iio_custom_request *request = event->pmu_private;
	struct iio_custom_sched *sched = request->sched;

	if (unlikely(sched->busy || !request->head))
		return;
	sched->busy = true;
	barrier();

	/* The members of a group share one instant, and so one reading of the hardware. */
	if (sched->group_read != GROUP_READ_SETTLED) {
		if (sched->group_read)
			sched->group_read = GROUP_READ_SETTLED;
		iio_custom_advance_clock(sched);
	}
	settle(request->head, sched->now, sched->now);
	report_time(request);

	barrier();
	sched->busy = false;
}

/* Adding needs no transaction: the core disables the PMU around a whole group. */
void iio_custom_start_txn(struct pmu *pmu, unsigned int flags)
{
	if (flags & PERF_PMU_TXN_READ)
		iio_custom_this_sched(pmu)->group_read = GROUP_READ;
}

void iio_custom_cancel_txn(struct pmu *pmu)
{
	iio_custom_this_sched(pmu)->group_read = SINGLE_READ;
}

int iio_custom_commit_txn(struct pmu *pmu)
{
	iio_custom_cancel_txn(pmu);
	return 0;
}
