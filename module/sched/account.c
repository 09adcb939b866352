// SPDX-License-Identifier: GPL-2.0
/*
 * Tells perf what was counted, and for how long.
 *
 * To the perf core an event is running from add() to del(), also while it
 * waits in our queue or another program has spoiled its counters. There is no
 * interface for saying so, and a count that claims time it did not have is a
 * wrong number. So this file, and no other, corrects the core's times.
 *
 * Counts and times are first booked in the event's ledger, and reported when
 * the core reads or removes the event, with the context locked. The core's
 * clock is not quite ours, so subtracting could take the time backwards.
 * Instead, what the core has added since the last report is shared out in the
 * ratio of the time that the event ran to the time that it lost.
 */

#include <linux/math64.h>

#include "account.h"
#include "counters/iio_box.h"
#include "total.h"

/* A token nanosecond of running time comes with this much enabled time, so perf marks it. */
#define TOKEN_SHARE	1000
/* Our clock and the core's differ by less, unless that has stood still. */
#define SKEW_NS		(100 * NSEC_PER_USEC)

static __always_inline void account_note_sum(struct iio_custom_request *member, u64 sum)
{
	member->ledger.gained = sum - member->ledger.sum;
	member->ledger.sum = sum;
}

/* A register access is dear, and most stacks of a server are empty. */
static struct iio_custom_reading account_read_all_stacks(struct iio_custom_request *member, u64 now)
{
	struct iio_custom_reading all = {};
	struct iio_custom_link *link;

	iio_custom_for_each_link(link, member) {
		if (!iio_custom_counter_is_dormant(link->counter))
			member->kind->read(link, link + 1, now);
		all.sum += link->counter->total;
		all.faults |= link->box->fault;
	}
	return all;
}

/* Notes what each member has gained. Returns whether all the counters were sound. */
static bool account_collect(struct iio_custom_request *member, u64 now)
{
	unsigned int faults = 0;

	do {
		struct iio_custom_reading reading;

		if (member->selection.all_stacks)
			reading = account_read_all_stacks(member, now);
		else
			reading = member->kind->read(member->links, member->links_end, now);
		account_note_sum(member, reading.sum);
		faults |= reading.faults;
	} while ((member = member->next));
	return !faults;
}

/* The same without a call for each member, for a group that has only IIO counters */
static noinline bool account_collect_iio(struct iio_custom_request *member, u64 now)
{
	unsigned int faults = 0;

	do {
		struct iio_custom_link *link;
		u64 sum = 0;

		iio_custom_for_each_link(link, member) {
			struct iio_custom_counter *counter = link->counter;

			if (!iio_custom_counter_is_dormant(counter) ||
			    !member->selection.all_stacks)
				iio_custom_counter_read(counter, now);
			sum += counter->total;
			faults |= counter->box->fault;
		}
		account_note_sum(member, sum);
	} while ((member = member->next));
	return !faults;
}

/*
 * The same in a pass, where each counter is read once. Gives the mean time of
 * those reads in @when: MSR accesses are slow, and a group that was credited
 * with the time before its counters started would read low.
 */
static bool account_collect_in_pass(struct iio_custom_group *group, u64 now, u64 *when)
{
	struct iio_custom_request *member;
	struct iio_custom_link *link;
	unsigned int faults = 0;
	s64 late = 0, count = 0;

	iio_custom_for_each_member(member, group) {
		u64 sum = 0;

		iio_custom_for_each_link(link, member) {
			iio_custom_counter_update(link->counter, now);
			sum += link->counter->total;
			late += link->counter->late;
			faults |= link->box->fault;
			count++;
		}
		account_note_sum(member, sum);
	}
	*when = count ? now + late / count : now;
	return !faults;
}

/* What a dozing group gains may be any port's, so it only ends the doze; see doze.c. */
static noinline void account_book_doze(struct iio_custom_group *group, bool counted, u64 elapsed)
{
	struct iio_custom_request *member;
	u64 ran = 0;

	iio_custom_for_each_member(member, group)
		group->moved |= counted && member->ledger.gained;
	if (counted && !group->moved)
		ran = div_u64(elapsed * group->turns, IIO_CUSTOM_TRIAL_TURNS);
	else if (group->placed)
		group->members->sched->stirred = true;

	iio_custom_for_each_member(member, group) {
		member->ledger.ran += ran;
		member->ledger.lost += elapsed - ran;
	}
	group->stamp += elapsed;
}

/* A group has one running time, so a fault anywhere voids the stretch for all its members. */
static void account_book(struct iio_custom_group *group, bool counted, u64 until)
{
	u64 elapsed = (s64)(until - group->stamp) > 0 ? until - group->stamp : 0;
	struct iio_custom_request *member;

	if (unlikely(group->dozing)) {
		account_book_doze(group, counted, elapsed);
		return;
	}

	iio_custom_for_each_member(member, group) {
		/* A plain read leaves this for later. */
		if (group->plain)
			member->ledger.since = group->stamp;
		if (counted) {
			member->ledger.counted += member->ledger.gained;
			member->ledger.ran += elapsed;
			group->moved |= member->ledger.gained;
			continue;
		}
		member->ledger.lost += elapsed;
		if (group->placed)
			iio_custom_total_lose(member, elapsed);
	}
	group->stamp += elapsed;
	group->plain = false;
}

/* Books the counts and the time since the group was last settled. */
void iio_custom_account_settle(struct iio_custom_group *group)
{
	u64 now = group->members->sched->now, until = now;
	bool counted = group->placed && account_collect_in_pass(group, now, &until);

	account_book(group, counted, until);
}

/* The group has just been placed. Skips what its counters, which may be shared, hold already. */
void iio_custom_account_begin(struct iio_custom_group *group)
{
	u64 now = group->members->sched->now, begin, waited = 0;
	struct iio_custom_request *member;

	account_collect_in_pass(group, now, &begin);

	/* As with any PMU, the time it takes to enable an event is no wait. */
	if (group->joined_at != now && begin > group->stamp)
		waited = begin - group->stamp;

	iio_custom_for_each_member(member, group) {
		member->ledger.lost += waited;
		iio_custom_total_resume(member, begin);
	}
	group->stamp = begin;
	group->waits = false;
}

/* The group found no place in this pass. */
void iio_custom_account_wait(struct iio_custom_group *group)
{
	struct iio_custom_request *member;

	iio_custom_for_each_member(member, group)
		iio_custom_total_wait(member, group->stamp);
	group->waits = true;
}

/* The core has added @request, and its group is new. */
void iio_custom_account_join(struct iio_custom_request *request)
{
	struct iio_custom_ledger *ledger = &request->ledger;
	u64 now = request->sched->now;

	/* The core books no time while it moves an event to another CPU, but traffic goes on. */
	if (ledger->left_at && request->real && now > ledger->left_at)
		request->event->total_time_enabled += now - ledger->left_at;
	ledger->left_at = 0;
	ledger->withheld = 0;

	if (!ledger->since) {
		ledger->since = now;
		iio_custom_total_begin(request, now);
	}
}

static bool account_needs_correction(const struct iio_custom_request *request)
{
	return request->ledger.lost || !request->real || iio_custom_total_is_uneven(request);
}

/* What the core has added to the running time since the last report */
static __always_inline u64 account_active_time(const struct iio_custom_request *request)
{
	return request->event->total_time_running - request->ledger.running;
}

/* Hands over the count, and accepts the running time as it now stands. */
static void account_hand_over(struct iio_custom_request *request, u64 now)
{
	struct iio_custom_ledger *ledger = &request->ledger;
	struct perf_event *event = request->event;

	local64_add(ledger->counted, &event->count);
	ledger->counted = 0;

	/* For a BPF program's read, the core has not booked the time. */
	if (unlikely(event->total_time_running == ledger->running))
		return;
	ledger->running = event->total_time_running;
	ledger->ran = 0;
	ledger->since = now;
}

/* A group read carries only the leader's times. All members lose the same, so it pays once. */
static void account_charge_leader(struct iio_custom_request *request)
{
	struct iio_custom_group *group = request->group;
	struct perf_event *event = request->event, *leader = event->group_leader;

	if (leader->pmu == event->pmu || request->ledger.withheld <= group->charged ||
	    !((leader->attr.read_format | event->attr.read_format) & PERF_FORMAT_GROUP))
		return;
	leader->total_time_running -= request->ledger.withheld - group->charged;
	group->charged = request->ledger.withheld;
}

/*
 * Up to Linux 6.1 the core's clock stands still while it installs an event. Sharing
 * out only the rest would take that time from what we ran, though we were waiting.
 */
static u64 account_restore_time(struct iio_custom_request *request, u64 active)
{
	u64 seen = request->ledger.ran + request->ledger.lost;

	if (seen < active + SKEW_NS || request->group->mixed)
		return active;
	request->event->total_time_enabled += seen - active;
	return seen;
}

/* @missed is the time that the worst die of the event's total has missed. */
static void account_correct(struct iio_custom_request *request, u64 missed, u64 now)
{
	struct iio_custom_ledger *ledger = &request->ledger;
	u64 active = account_active_time(request), ran = active;
	u64 span = now - ledger->since, allowed = span - min(missed, span);
	struct perf_event *event = request->event;

	/* With no times, or next to none, this die drops out of perf's sum and its scaling. */
	if (!request->real) {
		ran = request->token_time;
		event->total_time_enabled = (ledger->running + ran) * TOKEN_SHARE;
	} else if (ledger->lost) {
		active = account_restore_time(request, active);
		ran = mul_u64_u64_div_u64(active, ledger->ran, ledger->ran + ledger->lost);
	}

	/* The count shrinks with the time, so perf's estimate for this die stays the same. */
	if (missed && allowed < ran) {
		ledger->counted = mul_u64_u64_div_u64(ledger->counted, allowed, ran);
		ran = allowed;
	}

	event->total_time_running = ledger->running + ran;
	ledger->withheld += active - ran;
	ledger->lost = 0;
	ledger->ran = 0;
	ledger->since = now;
	account_charge_leader(request);
}

/* Reports the requests from @first up to @end, which share their times in a group read. */
static void account_report(struct iio_custom_request *first, struct iio_custom_request *end,
			   u64 now, bool for_reader)
{
	struct iio_custom_request *request;
	u64 missed = 0;

	for (request = first; request != end; request = request->next)
		if (iio_custom_total_is_uneven(request) && account_active_time(request))
			missed = max(missed, iio_custom_total_missed(request, now, for_reader));

	/*
	 * Taking time from a software leader would make perf overestimate its count.
	 * And one turn of the core's rotation is too short to compare dies by.
	 */
	if (first->group->mixed || !for_reader)
		missed = 0;

	for (request = first; request != end; request = request->next) {
		if (account_active_time(request) && (missed || account_needs_correction(request)))
			account_correct(request, missed, now);
		account_hand_over(request, now);
	}
}

/* The core has removed @leavers, a list of members of one group, which has been settled. */
void iio_custom_account_leave(struct iio_custom_request *leavers)
{
	struct iio_custom_sched *sched = leavers->sched;
	/* The core's rotation and a CPU that goes offline remove events that stay enabled. */
	bool enabled = sched->rescheduling || !sched->die;
	struct iio_custom_request *request;

	account_report(leavers, NULL, sched->now, !enabled);

	for (request = leavers; request; request = request->next) {
		if (READ_ONCE(sched->migrating))
			request->ledger.left_at = sched->now;
		if (enabled) {
			iio_custom_total_wait(request, request->group->stamp);
		} else {
			iio_custom_total_resume(request, sched->now);
			request->ledger.since = 0;
		}
	}
}

/*
 * For an event that the core has just removed and added back. A reader on
 * another CPU may be about to fetch its times, so leave no uncorrected time
 * there: the core books it again at its next update.
 */
void iio_custom_account_defer(struct iio_custom_request *request)
{
	u64 active = account_active_time(request);
	struct perf_event *event = request->event;

	if (request->group->placed && !request->group->dozing && !account_needs_correction(request))
		return;
	event->total_time_running -= active;
	event->total_time_enabled -= active;
	event->tstamp -= active;
}

/* Books what a read has collected, and reports @request or its @whole group. */
static noinline void account_read_in_full(struct iio_custom_request *request, bool whole,
					  bool counted, u64 now)
{
	int changes = atomic_read_acquire(&iio_custom_changes_to_totals);
	struct iio_custom_group *group = request->group;
	struct iio_custom_request *member;

	account_book(group, counted, now);
	if (!whole) {
		account_report(request, request->next, now, true);
		return;
	}
	account_report(group->members, NULL, now, true);

	group->plain = !group->dozing;
	group->plain_at = changes;
	iio_custom_for_each_member(member, group)
		if (member->ledger.ran || account_needs_correction(member))
			group->plain = false;
}

/* The same for a whole group whose ledgers are empty, and that has run all the time */
static __always_inline void account_read_plain(struct iio_custom_group *group, u64 now)
{
	struct iio_custom_request *member = group->members;

	group->stamp = now;
	do {
		struct perf_event *event = member->event;

		member->ledger.running = event->total_time_running;
		local64_add(member->ledger.gained, &event->count);
	} while ((member = member->next));
}

static noinline void account_sample(struct iio_custom_request *request)
{
	u64 now = iio_custom_context_stamp(request->event->ctx);
	struct iio_custom_group *group = request->group;
	struct iio_custom_sched *sched = request->sched;
	bool counted = false, whole;

	lockdep_assert_irqs_disabled();
	if (unlikely(sched->busy || !group))
		return;
	sched->busy = true;
	barrier();

	/* The core has just read the clock, unless the caller is a BPF program. */
	if (likely(now > sched->now))
		sched->now = now;
	else
		now = iio_custom_advance_clock(sched);
	if (likely(group->placed))
		counted = group->only_iio ? account_collect_iio(group->members, now) :
					    account_collect(group->members, now);

	whole = group->size == 1;
	if (sched->txn == IIO_CUSTOM_READING && !iio_custom_is_orphan(request)) {
		sched->txn = IIO_CUSTOM_READ_DONE;
		whole = true;
	}

	if (likely(counted && whole && group->plain && account_active_time(request) &&
		   group->plain_at == atomic_read(&iio_custom_changes_to_totals)))
		account_read_plain(group, now);
	else
		account_read_in_full(request, whole, counted, now);

	barrier();
	sched->busy = false;
}

void iio_custom_event_read(struct perf_event *event)
{
	struct iio_custom_request *request = event->pmu_private;

	if (request->sched->txn != IIO_CUSTOM_READ_DONE)
		account_sample(request);
}
