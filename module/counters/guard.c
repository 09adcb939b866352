// SPDX-License-Identifier: GPL-2.0
/*
 * Notices when an IIO counter no longer counts what we asked for.
 *
 * Programs such as pcm-iio and LIKWID write the registers through /dev/cpu/N/msr
 * and tell nobody. A check that fails only sets box->fault, since a read can
 * come from any context; the die's next pass then clears the box.
 */

#include "guard.h"
#include "source.h"

/* pcm-iio moves on every 75 ms, and at longer intervals if asked to. */
#define QUIET_NS	(2 * NSEC_PER_SEC)
/* Users of the kernel's driver change controls too, and may never stop. */
#define RETRY_NS	(30 * NSEC_PER_SEC)
#define WATCH_NS	(50 * NSEC_PER_MSEC)

static void remember(struct iio_custom_counter *counter)
{
	struct hw_perf_event *hw = &counter->inner->hw;

	counter->index = hw->idx;
	counter->tag = hw->last_tag;
	counter->raw = local64_read(&hw->prev_count);
	/* As it reads back: reserved bits need not be as written. */
	counter->control = native_rdmsrq(hw->config_base);
}

static void thaw(u32 msr)
{
	u64 control = native_rdmsrq(msr);

	if (control & iio_custom_layout()->freeze)
		wrmsrq(msr, control & ~iio_custom_layout()->freeze);
}

/* Call once the source has started the counter. */
void iio_custom_guard_start(struct iio_custom_counter *counter)
{
	struct hw_perf_event *hw = &counter->inner->hw;
	struct iio_custom_box *box = counter->box;

	/*
	 * A counter that is reset near zero soon passes its old value, and the
	 * reset goes unseen. Once moved up, it stays there until the next reset.
	 */
	if (local64_read(&hw->prev_count) <= box->range >> 8) {
		local64_set(&hw->prev_count, box->range / 4 + 1);
		wrmsrq(hw->event_base, box->range / 4 + 1);
	}
	remember(counter);

	if (!box->nr_running) {
		thaw(box->registers->box_control);
		if (box->registers->global_control)
			thaw(box->registers->global_control);
	}
}

/* Gives the counter back. Sources write the control, which may be another program's by now. */
void iio_custom_guard_release(struct iio_custom_counter *counter)
{
	struct iio_custom_box *box = counter->box;
	u32 msr = counter->inner->hw.config_base;
	u64 found = counter->control;

	if (box->fault && !iio_custom_counter_moved(counter))
		found = native_rdmsrq(msr);
	box->source->release(box, counter->inner);
	if (found != counter->control)
		wrmsrq(msr, found);
}

/*
 * A reset takes the counter back, and so does a wrap. Between two polls it
 * covers a tiny part of its range, so only a short step can really pass zero.
 */
void iio_custom_guard_long_step(struct iio_custom_counter *counter, s64 difference)
{
	u64 range = counter->box->range, step = difference & range;

	if (step > (difference < 0 ? range >> 6 : range / 2))
		counter->box->fault = IIO_CUSTOM_OVERWRITTEN;
	else
		counter->total += step;
}

/* Catches up with a counter that the kernel's allocator moved to make room for another. */
void iio_custom_guard_follow(struct iio_custom_counter *counter)
{
	struct perf_event *inner = counter->inner;
	struct iio_custom_box *box = counter->box;

	/* It could not be put back after a move; the box has a fault already. */
	if (!counter->running)
		return;

	inner->pmu->read(inner);
	iio_custom_guard_long_step(counter, local64_read(&inner->count) - counter->total);
	remember(counter);

	if (!(counter->setting.allowed & ~box->taken & BIT(counter->index)) && !box->fault)
		box->fault = IIO_CUSTOM_UNRELIABLE;
}

void iio_custom_guard_check_all(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box) {
		if (!counter->running)
			continue;
		if (iio_custom_counter_moved(counter))
			iio_custom_guard_follow(counter);
		else if (native_rdmsrq(counter->inner->hw.config_base) != counter->control)
			box->fault = IIO_CUSTOM_OVERWRITTEN;
	}
	if (native_rdmsrq(box->registers->box_control) & iio_custom_layout()->freeze)
		box->fault = IIO_CUSTOM_OVERWRITTEN;
	box->trusted_until = now + IIO_CUSTOM_TRUST_NS;
}

bool iio_custom_guard_die_is_frozen(const struct iio_custom_box *box)
{
	return box->registers->global_control &&
	       native_rdmsrq(box->registers->global_control) & iio_custom_layout()->freeze;
}

/* Returns which controls others use, and whether any of those changed since the last look. */
static u8 look_at_controls(struct iio_custom_box *box, u64 now, bool *changed)
{
	struct iio_custom_counter *counter;
	u8 busy = 0, ours = 0;
	unsigned int i;
	u64 seen = 0;

	iio_custom_for_each_counter(counter, box)
		if (counter->running)
			ours |= BIT(counter->inner->hw.idx);

	for (i = 0; i < IIO_CUSTOM_IIO_COUNTERS; i++) {
		u64 control = native_rdmsrq(box->registers->control + i);

		seen = rol64(seen, 13) ^ control;
		if (iio_custom_control_is_busy(control))
			busy |= BIT(i);
	}
	*changed = seen != box->controls_seen;
	box->controls_seen = seen;
	box->watched_at = now;
	return busy & ~ours;
}

/* Call when none of our counters runs on a box that had a fault. */
void iio_custom_guard_recover(struct iio_custom_box *box, u64 now)
{
	static DEFINE_RATELIMIT_STATE(once_a_minute, 60 * HZ, 1);
	bool changed;

	if (box->fault == IIO_CUSTOM_OVERWRITTEN) {
		ratelimit_set_flags(&once_a_minute, RATELIMIT_MSG_ON_RELEASE);
		if (__ratelimit(&once_a_minute))
			pr_warn("stack %u.%u: another program (pcm-iio? LIKWID?) wrote the counters; not counting until it stops\n",
				box->die, box->id);
		look_at_controls(box, now, &changed);
		box->taken = IIO_CUSTOM_ANY_COUNTER;
		box->quiet_at = now + QUIET_NS;
		box->retry_at = now + RETRY_NS;
	}
	box->fault = IIO_CUSTOM_SOUND;
}

/* Takes back idle controls once the other program has left the box alone for a while. */
void iio_custom_guard_watch(struct iio_custom_box *box, u64 now)
{
	bool changed;
	u8 busy;

	if (!box->taken || now - box->watched_at < WATCH_NS)
		return;

	busy = look_at_controls(box, now, &changed);
	if (box->quiet_at && changed)
		box->quiet_at = min(now + QUIET_NS, box->retry_at);
	if (now >= box->quiet_at) {
		box->quiet_at = 0;
		box->taken &= busy;
	}
}

/* Nobody watches the box from now on, so what we know of it would go stale. */
void iio_custom_guard_forget(struct iio_custom_box *box)
{
	box->taken = 0;
	box->quiet_at = 0;
	box->trusted_until = 0;
}
