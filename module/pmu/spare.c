// SPDX-License-Identifier: GPL-2.0
/* Lends idle IIO counters for the length of one call. */

#include <linux/cpu.h>
#include <linux/slab.h>

#include "counters/guard.h"
#include "hotplug.h"
#include "iio_select.h"
#include "spare.h"

struct spare {
	struct perf_event inner;
	u64 control;			/* as it read back; 0 while we hold no counter */
};

struct iio_custom_spares {
	struct iio_custom_die *die;
	void (*fn)(struct iio_custom_spares *spares, void *data);
	void *data;
	struct spare of_box[];
};

static struct spare *spare_of(struct iio_custom_spares *spares, unsigned int id,
			      struct iio_custom_box **box)
{
	unsigned int i;

	for (i = 0; i < spares->die->nr_boxes; i++) {
		*box = &spares->die->boxes[i];
		if ((*box)->id == id)
			return &spares->of_box[i];
	}
	return NULL;
}

/* The source writes the control, which may be another program's by now. */
static void give_back_spare(struct iio_custom_box *box, struct spare *spare)
{
	u32 msr = spare->inner.hw.config_base;
	u64 found;

	if (!spare->control)
		return;
	found = native_rdmsrq(msr);
	box->source->release(box, &spare->inner);
	if (found != spare->control)
		wrmsrq(msr, found);
	spare->control = 0;
}

/* Returns false if no idle counter of the box may count the event. */
bool iio_custom_spare_start(struct iio_custom_spares *spares, unsigned int id, u8 event, u8 umask,
			    u8 parts)
{
	struct iio_custom_setting setting = iio_custom_iio_setting(event, umask, parts);
	unsigned long candidates = setting.allowed;
	struct iio_custom_box *box;
	struct spare *spare = spare_of(spares, id, &box);
	unsigned int index;

	if (!spare)
		return false;
	give_back_spare(box, spare);
	candidates &= ~box->taken;

	for_each_set_bit(index, &candidates, IIO_CUSTOM_IIO_COUNTERS) {
		/* The kernel's allocator knows nothing of programs that write the MSRs. */
		if (iio_custom_control_is_busy(box,
					       native_rdmsrq(box->registers->control + index)) ||
		    box->source->take(box, &spare->inner, &setting, index, PERF_EF_START))
			continue;
		spare->control = native_rdmsrq(spare->inner.hw.config_base);
		if (spare->inner.hw.idx == index)
			return true;
		give_back_spare(box, spare);
	}
	return false;
}

/* The events since the start, or a negative errno if the counter is not ours. */
s64 iio_custom_spare_read(struct iio_custom_spares *spares, unsigned int id)
{
	struct iio_custom_box *box;
	struct spare *spare = spare_of(spares, id, &box);
	struct hw_perf_event *hw;
	u64 step;

	if (!spare || !spare->control)
		return -ENODEV;
	hw = &spare->inner.hw;
	step = (native_rdmsrq(hw->event_base) - local64_read(&hw->prev_count)) & box->range;
	if (step > box->range / 2 || native_rdmsrq(hw->config_base) != spare->control)
		return -EBUSY;
	return step;
}

static void lend_spares(void *data)
{
	struct iio_custom_spares *spares = data;
	unsigned int i;

	spares->fn(spares, spares->data);
	for (i = 0; i < spares->die->nr_boxes; i++)
		give_back_spare(&spares->die->boxes[i], &spares->of_box[i]);
}

/* Calls @fn on the CPU that reads die @id, with interrupts off. -EAGAIN if there is none now. */
int iio_custom_with_spares(struct iio_custom_pmu *pmu, unsigned int id,
			   void (*fn)(struct iio_custom_spares *spares, void *data), void *data)
{
	struct iio_custom_spares *spares = NULL;
	struct iio_custom_die *die;
	int err = -EAGAIN;

	iio_custom_hotplug_lock();
	die = pmu->dies[id];
	if (die && !die->parked) {
		spares = kvzalloc(struct_size(spares, of_box, die->nr_boxes), GFP_KERNEL);
		err = -ENOMEM;
	}
	if (spares) {
		spares->die = die;
		spares->fn = fn;
		spares->data = data;
		err = smp_call_function_single(pmu->cpus[id], lend_spares, spares, true);
	}
	iio_custom_hotplug_unlock();
	kvfree(spares);
	return err;
}
