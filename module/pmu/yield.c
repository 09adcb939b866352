// SPDX-License-Identifier: GPL-2.0
/*
 * The users of the kernel's own PMUs go first.
 *
 * Nothing tells us when one of their events finds a box full, and they lose from
 * that moment: a pinned event fails for good, and perf 6.1 misjudges a sum whose
 * dies got different shares. So we put our own function in the lender's add().
 * When the lender's fails, it takes our unpinned groups off the box, tries again,
 * and puts back what still fits.
 */

#include <linux/percpu.h>

#include "iio_custom.h"
#include "sched/change.h"
#include "sched/pass.h"
#include "yield.h"

/* The same function for every lender. Set once, under the hotplug lock. */
static int (*lender_add)(struct perf_event *event, int flags);

/* The dies that this CPU reads, one for each of our PMUs */
static DEFINE_PER_CPU(struct hlist_head, dies_here);

/* The box of @die that has counters running which @lender lent us */
static struct iio_custom_box *borrowed_box(struct iio_custom_die *die, struct pmu *lender)
{
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, die)
		if (box->lender == lender && box->nr_running)
			return box;
	return NULL;
}

/* The lender lacks some of Intel's constraints, so with us in the way it may choose wrongly. */
static bool is_on_forbidden_counter(struct perf_event *event)
{
	u8 code = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, event->attr.config);
	u8 umask = IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, event->attr.config);
	struct iio_custom_die *die;

	hlist_for_each_entry(die, this_cpu_ptr(&dies_here), here) {
		struct iio_custom_box *box;

		if (!die->boxes->constraints)
			continue;
		box = borrowed_box(die, event->pmu);
		return box && !(iio_custom_allowed_counters(box->constraints, code, umask) &
				BIT(event->hw.idx));
	}
	return false;
}

static noinline int add_in_our_place(struct perf_event *event, int flags, int err)
{
	struct hlist_head *dies = this_cpu_ptr(&dies_here);
	struct iio_custom_die *die;
	bool any = false;

	hlist_for_each_entry(die, dies, here) {
		struct iio_custom_box *box = borrowed_box(die, event->pmu);

		if (box) {
			iio_custom_change_step_off(die->sched, box);
			any = true;
		}
	}
	if (!any)
		return err;

	if (!err)
		event->pmu->del(event, 0);
	err = lender_add(event, flags);

	hlist_for_each_entry(die, dies, here)
		if (die->sched->busy)
			iio_custom_pass_finish(die->sched);
	return err;
}

static int iio_custom_lender_add(struct perf_event *event, int flags)
{
	int err = lender_add(event, flags);

	/* Our private events are in no context. */
	if (!(event->attach_state & PERF_ATTACH_CONTEXT))
		return err;
	if (err || is_on_forbidden_counter(event))
		return add_in_our_place(event, flags, err);
	return 0;
}

/* On the die's CPU, once it is unparked. A lender that registers anew has its own add() again. */
void iio_custom_yield_attach(struct iio_custom_die *die)
{
	struct iio_custom_box *box;

	lockdep_assert_irqs_disabled();
	hlist_add_head(&die->here, this_cpu_ptr(&dies_here));
	iio_custom_for_each_box(box, die) {
		if (!box->lender)
			continue;
		lender_add = lender_add ?: box->lender->add;
		if (box->lender->add != lender_add)
			continue;
		/* Another CPU that calls the new function must see lender_add. */
		smp_store_release(&box->lender->add, iio_custom_lender_add);
	}
}

/* On the die's CPU, before it is parked */
void iio_custom_yield_detach(struct iio_custom_die *die)
{
	lockdep_assert_irqs_disabled();
	hlist_del(&die->here);
}

/*
 * Before the die is freed. add() runs with interrupts off, so the grace period
 * that precedes the freeing of a module sees out a call that is under way.
 */
void iio_custom_yield_restore(struct iio_custom_die *die)
{
	struct iio_custom_box *box;

	iio_custom_for_each_box(box, die)
		if (box->lender && box->lender->add == iio_custom_lender_add)
			WRITE_ONCE(box->lender->add, lender_add);
}
