// SPDX-License-Identifier: GPL-2.0
/*
 * A box in a PCI function that its lender may confuse with another.
 *
 * Linux 6.11 to at least 7.3 give all the UPI boxes of a Sapphire or Emerald
 * Rapids the function of the first link, and likewise the M3UPI boxes. Nothing
 * that the lender shows tells whether it does. So on any kernel it only reserves
 * the counter and says where its registers are; we write and read them.
 */

#include <linux/pci.h>

#include "guard.h"
#include "kinds.h"
#include "unit_box.h"

#define COUNTER_RANGE	GENMASK_ULL(47, 0)

static u32 pci_box_register(const struct iio_custom_counter *counter, int offset)
{
	u32 value;

	pci_read_config_dword(counter->box->function, offset, &value);
	return value;
}

/* The low half wraps every few seconds, and may do so between two reads. */
static u64 pci_box_raw(const struct iio_custom_counter *counter)
{
	int offset = counter->inner->hw.event_base;
	u32 high = pci_box_register(counter, offset + 4);
	u32 low = pci_box_register(counter, offset);
	u32 later = pci_box_register(counter, offset + 4);

	return (u64)(low > S32_MAX ? high : later) << 32 | low;
}

/* The lender may move a reservation, and lets the users of other links write to the first. */
static bool pci_box_still_has(const struct iio_custom_counter *counter)
{
	return !iio_custom_counter_moved(counter) && counter->control != U32_MAX &&
	       pci_box_register(counter, counter->inner->hw.config_base) == counter->control;
}

static struct iio_custom_reading pci_box_read(const struct iio_custom_link *link,
					      const struct iio_custom_link *end, u64 now)
{
	struct iio_custom_reading reading = {};

	for (; link != end; link++) {
		struct iio_custom_counter *counter = link->counter;
		u64 before = counter->raw;

		counter->raw = pci_box_raw(counter);
		if (!pci_box_still_has(counter))
			counter->box->fault = IIO_CUSTOM_UNRELIABLE;
		iio_custom_unit_take_step(counter, (counter->raw - before) & COUNTER_RANGE,
					  &reading);
	}
	return reading;
}

static void pci_box_start(struct iio_custom_counter *counter, u64 now)
{
	struct hw_perf_event *hw = &counter->inner->hw;
	struct iio_custom_box *box = counter->box;

	/* A box that was left frozen would read 0. */
	if (!box->nr_running)
		pci_write_config_dword(box->function, box->control_offset, 0);

	pci_write_config_dword(box->function, hw->config_base + 4, upper_32_bits(hw->config));
	pci_write_config_dword(box->function, hw->config_base, lower_32_bits(hw->config));
	counter->tag = hw->last_tag;
	counter->control = pci_box_register(counter, hw->config_base);
	counter->raw = pci_box_raw(counter);
}

static void pci_box_stop(struct iio_custom_counter *counter)
{
	struct iio_custom_box *box = counter->box;

	if (pci_box_still_has(counter))
		pci_write_config_dword(box->function, counter->inner->hw.config_base, 0);
	box->source->release(box, counter->inner);
}

static void pci_box_exit(struct iio_custom_box *box)
{
	pci_dev_put(box->function);
}

const struct iio_custom_box_kind iio_custom_pci_box = {
	.counter_objects	= IIO_CUSTOM_COUNTER_OBJECTS,
	.read			= pci_box_read,
	.started		= pci_box_start,
	.stop			= pci_box_stop,
	.check_group		= iio_custom_unit_check_group,
	.exit			= pci_box_exit,
};
