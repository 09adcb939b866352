// SPDX-License-Identifier: GPL-2.0
/* Turns a new perf event into a request, with all the memory that it will ever need. */

#include <linux/module.h>
#include <linux/slab.h>

#include "pmu.h"
#include "refuse.h"

static int check_event(struct perf_event *event)
{
	/* The event's reference would not keep a load that fails from freeing the PMU. */
	if (READ_ONCE(THIS_MODULE->state) != MODULE_STATE_LIVE)
		return iio_custom_refuse(-ENODEV, "the module is still loading");
	if (is_sampling_event(event))
		return iio_custom_refuse(-EINVAL, "these counters cannot sample");
	if (event->attach_state & PERF_ATTACH_TASK || event->cpu < 0)
		return iio_custom_refuse(-EINVAL, "these counters cannot follow a task");
	if (iio_custom_has_later_config(&event->attr))
		return iio_custom_refuse(-EINVAL, "unknown bits after config2");
	if (!cpu_online(event->cpu))
		return iio_custom_refuse(-ENODEV, "CPU %d is offline", event->cpu);
	return 0;
}

static struct iio_custom_link *link_boxes(struct iio_custom_link *link, struct iio_custom_box *box,
					  unsigned int count, struct iio_custom_selection selection)
{
	for (; count; count--, box++)
		if (iio_custom_covers(selection.only_die, selection.boxes, box))
			link++->box = box;
	return link;
}

static struct iio_custom_request *create_request(struct iio_custom_die *die,
						 const struct iio_custom_selection *selection)
{
	unsigned int most = selection->only_die < 0 ? die->nr_boxes : 1;
	struct iio_custom_request *request;
	struct iio_custom_link *link;

	request = kzalloc(struct_size(request, links, most), GFP_KERNEL_ACCOUNT);
	if (!request)
		return NULL;

	link = link_boxes(request->links, die->boxes, die->nr_local, *selection);
	request->stand_ins = link;
	request->nr_local = link - request->links;
	link = link_boxes(link, die->boxes + die->nr_local, die->nr_boxes - die->nr_local,
			  *selection);
	request->nr_links = link - request->links;

	request->die = die;
	request->setting = selection->setting;
	request->only_die = selection->only_die;
	request->boxes = selection->boxes;
	request->real = request->nr_local;
	request->spans = request->nr_local && selection->only_die < 0 &&
			 cpumask_weight(&die->pmu->cpumask) > 1;
	INIT_LIST_HEAD(&request->leaving);
	return request;
}

static int admit(struct iio_custom_request *request)
{
	struct iio_custom_die *die = request->die;
	unsigned int i;
	int err = 0;

	mutex_lock(&die->open_lock);
	list_add(&request->node, &die->requests);
	if (++die->nr_events > IIO_CUSTOM_MAX_EVENTS)
		err = iio_custom_refuse(-ENOSPC, "%d events are open on this die",
					IIO_CUSTOM_MAX_EVENTS);
	for (i = 0; i < request->nr_links && !err; i++)
		if (request->links[i].box->nr_counters < die->nr_events)
			err = iio_custom_box_provide(request->links[i].box, die->nr_events);
	mutex_unlock(&die->open_lock);
	return err;
}

static void destroy_request(struct perf_event *event)
{
	struct iio_custom_request *request = event->pmu_private;

	mutex_lock(&request->die->open_lock);
	list_del(&request->node);
	request->die->nr_events--;
	mutex_unlock(&request->die->open_lock);
	kfree(request);
}

/* How many of the die's open events are bound to @cpu */
unsigned int iio_custom_events_on(struct iio_custom_die *die, int cpu)
{
	struct iio_custom_request *request;
	unsigned int count = 0;

	mutex_lock(&die->open_lock);
	list_for_each_entry(request, &die->requests, node)
		count += READ_ONCE(request->event->cpu) == cpu;
	mutex_unlock(&die->open_lock);
	return count;
}

int iio_custom_event_init(struct perf_event *event)
{
	struct iio_custom_pmu *pmu = to_iio_custom_pmu(event->pmu);
	struct iio_custom_selection selection = { .only_die = -1, .boxes = U32_MAX };
	struct iio_custom_request *request;
	struct iio_custom_die *die;
	int err, cpu;

	if (event->attr.type != event->pmu->type)
		return -ENOENT;

	err = check_event(event) ?: pmu->ops->select(&event->attr, &selection);
	if (err)
		return err;

	die = iio_custom_die_at(pmu, event->cpu);
	cpu = die ? READ_ONCE(pmu->cpus[die->boxes[0].die]) : -1;
	if (cpu < 0)
		return iio_custom_refuse(-ENODEV, "found no boxes on CPU %d's die", event->cpu);
	event->cpu = cpu;

	request = create_request(die, &selection);
	if (!request)
		return -ENOMEM;
	request->event = event;
	request->sched = per_cpu_ptr(pmu->sched, cpu);
	event->pmu_private = request;

	err = admit(request) ?: iio_custom_check_fit(request);
	if (err)
		destroy_request(event);
	else
		event->destroy = destroy_request;
	return err;
}
