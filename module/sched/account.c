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
#include "counters/counter.h"
#include "pmu/pmu.h"

enum { SINGLE_READ, GROUP_READ, GROUP_READ_DONE };

enum reading { ALREADY_READ, FROM_MSRS, FROM_LENDER };

/* Notes what each member has gained. Returns whether all the counters were sound. */
static __always_inline bool collect(struct iio_custom_request *member, enum reading how, u64 now)
{
	unsigned int faults = 0;

	do {
		struct iio_custom_link *link = member->links;
		u64 sum = 0;

		for (; link != member->stand_ins; link++) {
			struct iio_custom_counter *counter = link->counter;

			if (how == FROM_MSRS)
				iio_custom_counter_read_msr(counter, now);
			else if (how == FROM_LENDER)
				iio_custom_counter_ask_lender(counter);
			sum += counter->total;
			faults |= counter->box->fault;
		}
		member->gained = sum - member->sum;
		member->sum = sum;
	} while ((member = member->next));
	return !faults;
}

/* A group has one running time, so a fault anywhere voids the stretch for all its members. */
static __always_inline void book(struct iio_custom_request *member, bool counted, u64 until)
{
	u64 elapsed = until - member->stamp;

	if (unlikely((s64)elapsed < 0))
		elapsed = 0;
	member->stamp += elapsed;

	do {
		if (likely(counted)) {
			local64_add(member->gained, &member->event->count);
			member->ran += elapsed;
		} else {
			member->lost += elapsed;
		}
	} while ((member = member->next));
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
			iio_custom_counter_update(member->links[i].counter, now);
			late += member->links[i].counter->late;
		}
		count += member->nr_local;
	}
	return count ? now + late / count : now;
}

/* Books the counts and the time since the unit was last settled. */
void iio_custom_settle(struct iio_custom_request *unit)
{
	u64 now = unit->sched->now, until;

	if (!unit->placed) {
		book(unit, false, now);
		return;
	}
	until = read_in_pass(unit, now);
	book(unit, collect(unit, ALREADY_READ, now), until);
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

	for (member = unit; member; member = member->next)
		member->lost += waited;
	collect(unit, ALREADY_READ, now);
	unit->stamp = begin;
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

static __always_inline void sample(struct iio_custom_request *request, enum reading how)
{
	struct iio_custom_request *unit = request->head;
	struct iio_custom_sched *sched = request->sched;
	u64 now = iio_custom_context_stamp(request->event->ctx);

	if (unlikely(sched->busy || !unit))
		return;
	sched->busy = true;
	barrier();

	/* The core has just read the clock, unless the caller is a BPF program. */
	if (likely(now > sched->now))
		sched->now = now;
	else
		now = iio_custom_advance_clock(sched);
	book(unit, likely(unit->placed) && collect(unit, how, now), now);

	/* That served the whole group, whose reader gets only the leader's times. */
	if (sched->group_read) {
		sched->group_read = GROUP_READ_DONE;
		request = unit;
	}
	report_time(request);

	barrier();
	sched->busy = false;
}

static noinline void sample_msrs(struct iio_custom_request *request)
{
	sample(request, FROM_MSRS);
}

void iio_custom_iio_event_read(struct perf_event *event)
{
	struct iio_custom_request *request = event->pmu_private;

	if (request->sched->group_read != GROUP_READ_DONE)
		sample_msrs(request);
}

void iio_custom_unit_event_read(struct perf_event *event)
{
	struct iio_custom_request *request = event->pmu_private;

	if (request->sched->group_read != GROUP_READ_DONE)
		sample(request, FROM_LENDER);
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
