// SPDX-License-Identifier: GPL-2.0
/*
 * Keeps us out of the sums of wildcards that are meant for the kernel's PMUs.
 *
 * perf drops "uncore_" from a pattern, so uncore_iio_* also matches iio_custom and
 * every iio_custom_<unit>, and *cha* matches iio_custom_cha. It opens the event on
 * all matches before it enables any. So when a raw event of ours is first added,
 * we look whether its owner has the same one open on the kernel's boxes.
 */

#include <linux/rculist.h>

#include "lender/find.h"
#include "wildcard.h"

#define ATTR_SIZE_WITH_CONFIG3	136

static struct iio_custom_pmu *iio_pmu;

/* @pmu is the iio_custom PMU, or NULL. No event of any PMU of ours may be open. */
void iio_custom_wildcard_set_iio(struct iio_custom_pmu *pmu)
{
	iio_pmu = pmu;
}

static bool is_open_on_lender(struct perf_event *event, struct pmu *lender)
{
	struct perf_event_context *ctx = iio_custom_context_here(lender, event);
	struct perf_event *other;

	list_for_each_entry_rcu(other, &ctx->event_list, event_entry)
		if (other->pmu == lender && other->owner == event->owner &&
		    other->attr.config == event->attr.config &&
		    other->attr.config1 == event->attr.config1 &&
		    other->attr.config2 == event->attr.config2)
			return true;
	return false;
}

static bool is_open_on_every_lender(struct perf_event *event, struct iio_custom_die *die)
{
	struct iio_custom_box *box;
	bool any = false;

	if (!die)
		return false;
	iio_custom_for_each_box(box, die) {
		if (!box->lender)
			continue;
		if (!is_open_on_lender(event, box->lender))
			return false;
		any = true;
	}
	return any;
}

/* At the first add(). A match counts nothing and has no times, like an event of another die. */
void iio_custom_wildcard_judge(struct iio_custom_request *request)
{
	struct perf_event *event = request->event;

	request->selection.may_be_wildcard = false;
	if (!iio_custom_lenders_have_users())
		return;

	rcu_read_lock();
	if (is_open_on_every_lender(event, request->die) ||
	    (iio_pmu && is_open_on_every_lender(event, iio_custom_die_at(iio_pmu, event->cpu)))) {
		request->links_end = request->links;
		request->real = false;
		/*
		 * perf up to 6.1 shows a whole sum as not counted if its first
		 * event never ran. Its attributes end before config3.
		 */
		request->token_time = event->attr.size < ATTR_SIZE_WITH_CONFIG3;
	}
	rcu_read_unlock();
}
