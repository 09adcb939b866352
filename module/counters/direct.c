// SPDX-License-Identifier: GPL-2.0
/* IIO counters programmed through their MSRs, where no kernel driver can do it. */

#include "guard.h"
#include "source.h"

static int direct_take(struct iio_custom_box *box, struct perf_event *inner,
		       const struct iio_custom_setting *setting, int index, int flags)
{
	struct hw_perf_event *hw = &inner->hw;

	hw->idx = index;
	hw->config_base = box->registers->control + index;
	hw->event_base = box->registers->counter + index;
	hw->state = PERF_HES_STOPPED;

	/* With no allocator to ask, the control itself is the only sign of another user. */
	if (iio_custom_control_is_busy(box, native_rdmsrq(hw->config_base)))
		return -EBUSY;

	if (flags & PERF_EF_START) {
		local64_set(&hw->prev_count, native_rdmsrq(hw->event_base));
		wrmsrq(hw->config_base, setting->config | box->layout->enable);
		hw->state = 0;
	}
	return 0;
}

static void direct_release(struct iio_custom_box *box, struct perf_event *inner)
{
	if (!(inner->hw.state & PERF_HES_STOPPED))
		wrmsrq(inner->hw.config_base, 0);
}

const struct iio_custom_source iio_custom_direct = {
	.take		= direct_take,
	.release	= direct_release,
};
