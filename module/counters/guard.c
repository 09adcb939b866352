// SPDX-License-Identifier: GPL-2.0
/*
 * Notices when an IIO counter no longer counts what we asked for.
 *
 * Programs such as pcm-iio and LIKWID write the registers through /dev/cpu/N/msr
 * and tell nobody. A check that fails only sets box->fault, since a read can
 * come from any context; the die's next pass then clears the box.
 */

#include <linux/irq_work.h>
#include <linux/percpu.h>
#include <linux/ratelimit.h>
#include <linux/workqueue.h>

#include "guard.h"

/* pcm-iio moves on every 75 ms, and at longer intervals if asked to. */
#define QUIET_NS	(2 * NSEC_PER_SEC)
/* Users of the kernel's driver change controls too, and may never stop. */
#define RETRY_NS	(30 * NSEC_PER_SEC)
#define WATCH_NS	(50 * NSEC_PER_MSEC)
/* One sample reads a box several times; one look at its controls serves them all. */
#define SAMPLE_NS	NSEC_PER_MSEC

static DEFINE_PER_CPU(u64, die_thawed_at);
static u32 overwritten_stack;

/*
 * Keeps the register in the lower half of its range, and away from zero. It
 * then never wraps and a reset takes it a long way back, so any step back is a
 * reset. A move is due once in hours, and misses the events of one MSR access.
 */
static void guard_keep_in_range(struct iio_custom_counter *counter)
{
	struct perf_event *inner = counter->inner;
	u64 range = counter->box->range;

	if (counter->raw > range >> 8 && counter->raw <= range / 2)
		return;
	counter->raw = range / 4 + 1;
	wrmsrq(inner->hw.event_base, counter->raw);
	local64_set(&inner->hw.prev_count, counter->raw);
	local64_set(&inner->count, counter->total);
}

static void guard_remember(struct iio_custom_counter *counter)
{
	struct hw_perf_event *hw = &counter->inner->hw;
	struct iio_custom_box *box = counter->box;
	u64 written = counter->setting.config | box->layout->enable;

	counter->index = hw->idx;
	counter->tag = hw->last_tag;
	counter->raw = local64_read(&hw->prev_count);
	guard_keep_in_range(counter);

	/* Reserved bits need not read back as they were written. */
	counter->control = written & ~box->readable ? native_rdmsrq(hw->config_base) : written;
	if (counter->control == written)
		box->readable |= written;
}

/* One write in a pass serves all the boxes of the die. */
static void guard_thaw_die(const struct iio_custom_box *box, u64 now)
{
	u32 msr = box->registers->global_control;
	u64 control;

	if (__this_cpu_read(die_thawed_at) == now)
		return;
	__this_cpu_write(die_thawed_at, now);

	if (box->layout->thaw_msr) {
		wrmsrq_safe(box->layout->thaw_msr, box->layout->thaw);
	} else if (msr) {
		control = native_rdmsrq(msr);
		if (control & box->layout->freeze)
			wrmsrq(msr, control & ~box->layout->freeze);
	}
}

/* Call once the source has started the counter. */
void iio_custom_guard_start(struct iio_custom_counter *counter, u64 now)
{
	struct iio_custom_box *box = counter->box;
	u32 msr = box->registers->box_control;

	guard_remember(counter);
	if (box->thawed)
		return;

	/* Another program may have left the box frozen, and the bit need not read back. */
	wrmsrq(msr, native_rdmsrq(msr) & ~box->layout->freeze);
	guard_thaw_die(box, now);
	box->thawed = true;
}

/*
 * A lender programs hw.config if it moves the counter. Reading the counter after the
 * write keeps the old event's last counts, and so a busy port's bytes, from the new one.
 */
void iio_custom_guard_retarget(struct iio_custom_counter *counter)
{
	struct perf_event *inner = counter->inner;
	struct hw_perf_event *hw = &inner->hw;

	inner->attr.config = counter->setting.config;
	hw->config = counter->setting.config;
	wrmsrq(hw->config_base, hw->config | counter->box->layout->enable);
	local64_set(&hw->prev_count, native_rdmsrq(hw->event_base));
	local64_set(&inner->count, counter->total);
	guard_remember(counter);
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

/* A reset shows as a step of more than half the range, whether or not it was masked. */
static bool guard_take_step(struct iio_custom_counter *counter, u64 step)
{
	if (step > counter->box->range / 2) {
		counter->box->fault = IIO_CUSTOM_OVERWRITTEN;
		return false;
	}
	counter->total += step;
	return true;
}

void iio_custom_guard_long_step(struct iio_custom_counter *counter, u64 step)
{
	if (guard_take_step(counter, step))
		guard_keep_in_range(counter);
}

/* Catches up with a counter that the lender moved to make room for another. */
void iio_custom_guard_follow(struct iio_custom_counter *counter)
{
	struct perf_event *inner = counter->inner;
	struct iio_custom_box *box = counter->box;

	/* It could not be put back after a move; the box has a fault already. */
	if (!counter->running)
		return;

	inner->pmu->read(inner);
	guard_take_step(counter, local64_read(&inner->count) - counter->total);
	guard_remember(counter);

	if (!(counter->setting.allowed & ~box->taken & BIT(counter->index)) && !box->fault)
		box->fault = IIO_CUSTOM_UNRELIABLE;
}

void iio_custom_guard_locate(struct iio_custom_box *box)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box)
		if (counter->running && iio_custom_counter_moved(counter))
			iio_custom_guard_follow(counter);
}

static bool guard_control_has_changed(const struct iio_custom_counter *counter)
{
	return native_rdmsrq(counter->inner->hw.config_base) != counter->control;
}

static void guard_check_control(struct iio_custom_counter *counter, u64 now)
{
	counter->box->checked_at = now;
	if (guard_control_has_changed(counter) && !iio_custom_counter_moved(counter))
		counter->box->fault = IIO_CUSTOM_OVERWRITTEN;
}

/* Checks one control of the box, a different one each time. A reset wipes them all. */
void iio_custom_guard_check_next(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *counter;

	do {
		counter = box->in_use[box->next_check++];
		if (!counter)
			box->next_check = 0;
	} while (!counter || !counter->running);
	guard_check_control(counter, now);
}

/* The counter has changed its pace, as it would if it had been given another event. */
void iio_custom_guard_doubt(struct iio_custom_counter *counter, u64 now)
{
	if (now - counter->box->checked_at >= SAMPLE_NS)
		guard_check_control(counter, now);
}

static void guard_check_counter(struct iio_custom_counter *counter)
{
	u64 before = counter->raw;

	if (iio_custom_counter_moved(counter)) {
		iio_custom_guard_follow(counter);
	} else if (guard_control_has_changed(counter)) {
		counter->box->fault = IIO_CUSTOM_OVERWRITTEN;
	} else if (before > counter->box->range / 2) {
		counter->raw = native_rdmsrq(counter->inner->hw.event_base);
		iio_custom_guard_long_step(counter, counter->raw - before);
	}
}

void iio_custom_guard_check_all(struct iio_custom_box *box, u64 now, bool freeze)
{
	struct iio_custom_counter *counter;

	iio_custom_for_each_counter(counter, box)
		if (counter->running)
			guard_check_counter(counter);
	if (freeze && native_rdmsrq(box->registers->box_control) & box->layout->freeze)
		box->fault = IIO_CUSTOM_OVERWRITTEN;
	box->checked_at = now;
}

/*
 * Up to Ice Lake the freeze of a die cannot be read back, and LIKWID leaves it
 * set. Undoing it at every poll keeps that from stopping a monitor for good.
 */
void iio_custom_guard_check_die(struct iio_custom_box *boxes, unsigned int count, u64 now,
				bool poll)
{
	u32 msr = boxes->registers->global_control;
	bool frozen = msr && native_rdmsrq(msr) & boxes->layout->freeze;
	struct iio_custom_box *box;

	if (!frozen && !(poll && boxes->layout->thaw_msr))
		return;

	for (box = boxes; box < boxes + count && box->kind == boxes->kind; box++) {
		if (box->nr_running && frozen)
			box->fault = IIO_CUSTOM_OVERWRITTEN;
		else if (box->nr_running)
			guard_thaw_die(box, now);
	}
}

/* Returns which controls others use, and whether any of those changed since the last look. */
static u8 guard_look_at_controls(struct iio_custom_box *box, u64 now, bool *changed)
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
		if (iio_custom_control_is_busy(box, control))
			busy |= BIT(i);
	}
	*changed = seen != box->controls_seen;
	box->controls_seen = seen;
	box->watched_at = now;
	return busy & ~ours;
}

static void log_overwrite(struct work_struct *work)
{
	static DEFINE_RATELIMIT_STATE(once_a_minute, 60 * HZ, 1);
	u32 stack = READ_ONCE(overwritten_stack);

	/* ratelimit_set_flags() would restart the interval on Linux 7.3. */
	once_a_minute.flags |= RATELIMIT_MSG_ON_RELEASE;
	if (__ratelimit(&once_a_minute))
		pr_warn("stack %u.%u: another program (pcm-iio? LIKWID?) wrote the counters; not counting until it stops\n",
			stack >> 16, stack & U16_MAX);
}

static DECLARE_WORK(log_work, log_overwrite);

static void schedule_log(struct irq_work *work)
{
	schedule_work(&log_work);
}

/* A pass may run under the runqueue's lock, where printing or waking a worker can deadlock. */
static DEFINE_IRQ_WORK(log_irq_work, schedule_log);

void iio_custom_guard_exit(void)
{
	irq_work_sync(&log_irq_work);
	flush_work(&log_work);
}

/* Call when none of our counters runs on a box that had a fault. */
void iio_custom_guard_recover(struct iio_custom_box *box, u64 now)
{
	bool changed;

	if (box->fault == IIO_CUSTOM_OVERWRITTEN) {
		WRITE_ONCE(overwritten_stack, box->die << 16 | box->id);
		irq_work_queue(&log_irq_work);
		guard_look_at_controls(box, now, &changed);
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

	if (now - box->watched_at < WATCH_NS)
		return;

	busy = guard_look_at_controls(box, now, &changed);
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
	box->checked_at = 0;
}
