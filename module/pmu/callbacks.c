// SPDX-License-Identifier: GPL-2.0
/* What the perf core calls. */

#include <linux/module.h>

#include "callbacks.h"
#include "open.h"
#include "sched/account.h"
#include "sched/change.h"
#include "sched/queue.h"
#include "wildcard.h"

static int iio_custom_event_add(struct perf_event *event, int flags)
{
	struct iio_custom_sched *sched = iio_custom_this_sched(event->pmu);
	struct iio_custom_request *request = event->pmu_private;
	int err = 0;

	if (unlikely(request->selection.may_be_wildcard))
		iio_custom_wildcard_judge(request);
	iio_custom_change_add(sched, request);
	if (sched->txn != IIO_CUSTOM_ADDING)
		err = iio_custom_change_commit(sched);
	if (err)
		iio_custom_change_del(request);
	else
		event->hw.state = 0;
	return err;
}

static void iio_custom_event_del(struct perf_event *event, int flags)
{
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	iio_custom_change_del(event->pmu_private);
}

/*
 * The core stops and starts only to throttle a sampling leader. The event's
 * time goes on meanwhile, so its count must too.
 */
static void iio_custom_event_start(struct perf_event *event, int flags)
{
	event->hw.state = 0;
}

static void iio_custom_event_stop(struct perf_event *event, int flags)
{
	event->hw.state = PERF_HES_STOPPED;
}

/* Freezing the boxes would stop their other users too. */
static void iio_custom_pmu_disable(struct pmu *pmu)
{
}

static void iio_custom_pmu_enable(struct pmu *pmu)
{
	iio_custom_change_finish(iio_custom_this_sched(pmu));
}

static void iio_custom_start_txn(struct pmu *pmu, unsigned int flags)
{
	iio_custom_this_sched(pmu)->txn = flags & PERF_PMU_TXN_READ ? IIO_CUSTOM_READING :
								      IIO_CUSTOM_ADDING;
}

static int iio_custom_commit_txn(struct pmu *pmu)
{
	struct iio_custom_sched *sched = iio_custom_this_sched(pmu);
	bool adding = sched->txn == IIO_CUSTOM_ADDING;

	sched->txn = IIO_CUSTOM_NO_TXN;
	return adding ? iio_custom_change_commit(sched) : 0;
}

static void iio_custom_cancel_txn(struct pmu *pmu)
{
	iio_custom_this_sched(pmu)->txn = IIO_CUSTOM_NO_TXN;
}

/* Fills in @pmu->pmu but for its attr_groups, and gives each CPU a queue. */
int iio_custom_callbacks_init(struct iio_custom_pmu *pmu)
{
	int cpu;

	/*
	 * With no .scope and no PERF_EV_CAP_READ_ACTIVE_PKG, every callback
	 * runs on the die's CPU, where the kernel's allocator runs too.
	 */
	pmu->pmu = (struct pmu){
		.module		= THIS_MODULE,
		.attr_groups	= pmu->pmu.attr_groups,
		.task_ctx_nr	= perf_invalid_context,
		.capabilities	= PERF_PMU_CAP_NO_EXCLUDE | PERF_PMU_CAP_NO_INTERRUPT,
		.event_init	= iio_custom_event_init,
		.add		= iio_custom_event_add,
		.del		= iio_custom_event_del,
		.start		= iio_custom_event_start,
		.stop		= iio_custom_event_stop,
		.read		= iio_custom_event_read,
		.pmu_disable	= iio_custom_pmu_disable,
		.pmu_enable	= iio_custom_pmu_enable,
		.start_txn	= iio_custom_start_txn,
		.commit_txn	= iio_custom_commit_txn,
		.cancel_txn	= iio_custom_cancel_txn,
	};

	pmu->sched = alloc_percpu(struct iio_custom_sched);
	if (!pmu->sched)
		return -ENOMEM;
	for_each_possible_cpu(cpu)
		iio_custom_queue_init(per_cpu_ptr(pmu->sched, cpu));
	return 0;
}

void iio_custom_callbacks_exit(struct iio_custom_pmu *pmu)
{
	free_percpu(pmu->sched);
}
