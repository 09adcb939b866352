// SPDX-License-Identifier: GPL-2.0
/*
 * The free-running counters of an IIO stack: one register for each part and
 * direction. Nobody can program or reset them, so any number of events fit. One
 * of our counters is the sum of the registers that its ch_mask names.
 */

#include <linux/bitops.h>
#include <asm/msr.h>

#include "iio_custom.h"
#include "kinds.h"
#include "source.h"

static u64 free_counter_raw(const struct iio_custom_counter *counter)
{
	const struct iio_custom_box *box = counter->box;
	const struct iio_custom_free_running *registers = box->free_running;
	u64 config = counter->setting.config, sum = 0;
	unsigned long parts = IIO_CUSTOM_GET(box->layout->ch_mask, config);
	u32 first = box->first_free_msr;
	unsigned int part;

	if (IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, config) == IIO_CUSTOM_TO_DEVICE)
		first += registers->to_device;
	for_each_set_bit(part, &parts, box->layout->parts)
		sum += native_rdmsrq(first + part * registers->per_part);
	return sum;
}

/* The parts share the stack's lanes, so their sum wraps no sooner than the register of one. */
static struct iio_custom_reading free_box_read(const struct iio_custom_link *link,
					       const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		struct iio_custom_counter *counter = link->counter;
		u64 raw = free_counter_raw(counter);

		counter->total += (raw - counter->raw) & counter->box->range;
		counter->raw = raw;
		reading.sum += counter->total;
	}
	return reading;
}

static void free_box_started(struct iio_custom_counter *counter, u64 now)
{
	counter->raw = free_counter_raw(counter);
}

const struct iio_custom_box_kind iio_custom_free_box = {
	.counter_objects	= IIO_CUSTOM_COUNTER_OBJECTS,
	.read			= free_box_read,
	.started		= free_box_started,
};

static int free_take(struct iio_custom_box *box, struct perf_event *inner,
		     const struct iio_custom_setting *setting, int index, int flags)
{
	return 0;
}

static void free_release(struct iio_custom_box *box, struct perf_event *inner)
{
}

const struct iio_custom_source iio_custom_always_running = {
	.take		= free_take,
	.release	= free_release,
};
