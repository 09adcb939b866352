// SPDX-License-Identifier: GPL-2.0
/* Reads a function in a pattern that no other traffic has, while spare counters watch. */

#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "pmu/spare.h"
#include "signature.h"

/* These bound the time with interrupts off. */
#define BOXES_AT_ONCE	4
#define MAX_PAUSE_US	100

/*
 * The reads in each step. Steady traffic of the right rate would pass for two
 * bursts, so between them is a pause as long as the first.
 */
static const u8 signature[] = { 3, 0, 5 };

struct watch {
	const struct iio_custom_probe *probe;
	u8 parts;
	struct iio_custom_verdict *verdict;
	bool function_failed;

	unsigned int nr_boxes;
	struct watched_box {
		u8 id;
		s64 count;
	} boxes[BOXES_AT_ONCE];
};

static bool make_signature_step(const struct watch *watch, unsigned int reads, u64 last_step_ns)
{
	if (!reads)
		udelay(min_t(u64, DIV_ROUND_UP(last_step_ns, NSEC_PER_USEC), MAX_PAUSE_US));
	while (reads--)
		if (!iio_custom_function_read(watch->probe->function))
			return false;
	return true;
}

/* Returns whether any box may still have seen the reads. */
static bool judge_signature_step(struct iio_custom_spares *spares, struct watch *watch,
				 unsigned int reads)
{
	struct iio_custom_verdict *verdict = watch->verdict;
	struct watched_box *box;
	bool any_left = false;

	for (box = watch->boxes; box < watch->boxes + watch->nr_boxes; box++) {
		s64 before = box->count;

		if ((verdict->absent | verdict->unwatched) & BIT(box->id))
			continue;
		box->count = iio_custom_spare_read(spares, box->id);

		if (box->count - before != reads)
			verdict->exact &= ~BIT(box->id);
		if (box->count < before)
			verdict->unwatched |= BIT(box->id);
		else if (box->count - before < reads)
			verdict->absent |= BIT(box->id);
		else
			any_left = true;
	}
	return any_left;
}

static void run_signature(struct iio_custom_spares *spares, void *data)
{
	struct watch *watch = data;
	const struct iio_custom_probe *probe = watch->probe;
	struct watched_box *box;
	bool any_left = false;
	u64 step_ns = 0;
	unsigned int i;

	lockdep_assert_irqs_disabled();
	for (box = watch->boxes; box < watch->boxes + watch->nr_boxes; box++) {
		if (iio_custom_spare_start(spares, box->id, probe->event, probe->umask,
					   watch->parts)) {
			watch->verdict->exact |= BIT(box->id);
			any_left = true;
		} else {
			watch->verdict->unwatched |= BIT(box->id);
		}
	}

	for (i = 0; i < ARRAY_SIZE(signature) && any_left; i++) {
		u64 start = local_clock();

		watch->function_failed = !make_signature_step(watch, signature[i], step_ns);
		step_ns = local_clock() - start;
		any_left = !watch->function_failed &&
			   judge_signature_step(spares, watch, signature[i]);
	}
}

/*
 * Watches the sum of @parts on each of @boxes. Returns -EAGAIN if the die cannot
 * count now, and -EIO if the function has stopped answering.
 */
int iio_custom_signature_watch(const struct iio_custom_probe *probe, unsigned int die, u32 boxes,
			       u8 parts, struct iio_custom_verdict *verdict)
{
	*verdict = (struct iio_custom_verdict){};
	while (boxes) {
		struct watch watch = { .probe = probe, .parts = parts, .verdict = verdict };
		int err;

		for (; boxes && watch.nr_boxes < BOXES_AT_ONCE; boxes &= boxes - 1)
			watch.boxes[watch.nr_boxes++].id = __ffs(boxes);

		err = iio_custom_with_spares(probe->pmu, die, run_signature, &watch);
		if (err)
			return err;
		if (watch.function_failed)
			return -EIO;
	}
	return 0;
}
