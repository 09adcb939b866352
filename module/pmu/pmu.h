/* SPDX-License-Identifier: GPL-2.0 */
/* A PMU that sums boxes: iio_custom itself, or one of iio_custom_<unit>. */
#ifndef IIO_CUSTOM_PMU_H
#define IIO_CUSTOM_PMU_H

#include <linux/hrtimer.h>
#include <linux/mutex.h>
#include <linux/perf_event.h>

#include "sched/queue.h"
#include "topology/topology.h"

/* Bounds the time that a pass keeps interrupts off. */
#define IIO_CUSTOM_MAX_EVENTS	4096

struct iio_custom_die {
	struct iio_custom_pmu *pmu;
	bool parked;			/* changes under the CPU hotplug lock */

	struct mutex open_lock;		/* guards the next two, and the boxes' growth */
	struct list_head requests;
	unsigned int nr_events;

	/* Used only on the CPU that reads the die */
	struct hrtimer timer;
	u64 period;			/* 0 while the timer is off */
	u64 polled_at;
	s64 pass_ns;

	/* The die's own boxes come first, then the stand-ins. */
	unsigned int nr_local;
	unsigned int nr_boxes;
	struct iio_custom_box boxes[];
};

struct iio_custom_selection {
	struct iio_custom_setting setting;
	int only_die;			/* or -1 */
	u32 boxes;
};

struct iio_custom_pmu_ops {
	/* Decodes an event, or refuses it. */
	int (*select)(const struct perf_event_attr *attr, struct iio_custom_selection *selection);
	void (*read)(struct perf_event *event);
	/* Describes @cpu's die. NULL if it has no box of this PMU; may be an ERR_PTR. */
	struct iio_custom_die *(*create_die)(struct iio_custom_pmu *pmu, unsigned int cpu);
	/* Optional: chooses the source of each box, while the die is parked. */
	void (*choose_sources)(struct iio_custom_die *die, unsigned int cpu);
	/* Its boxes may be memory-mapped; see hotplug.c. */
	bool may_be_mapped;
};

struct iio_custom_pmu {
	struct pmu pmu;
	const struct iio_custom_pmu_ops *ops;
	struct iio_custom_sched __percpu *sched;

	/* These change under the CPU hotplug lock; see hotplug.c. */
	struct list_head node;
	bool paused;
	struct iio_custom_die *dies[IIO_CUSTOM_MAX_DIES];
	int cpus[IIO_CUSTOM_MAX_DIES];	/* the one that reads each die, or -1 */
	cpumask_t cpumask;		/* the same */
};

static inline struct iio_custom_pmu *to_iio_custom_pmu(struct pmu *pmu)
{
	return container_of(pmu, struct iio_custom_pmu, pmu);
}

static inline struct iio_custom_sched *iio_custom_this_sched(struct pmu *pmu)
{
	return this_cpu_ptr(to_iio_custom_pmu(pmu)->sched);
}

/* The die of an online CPU, or NULL if the PMU has no boxes there */
static inline struct iio_custom_die *iio_custom_die_at(struct iio_custom_pmu *pmu, unsigned int cpu)
{
	unsigned int id = iio_custom_die_of(cpu);

	/* Pairs with hotplug.c, which publishes a die when its first CPU comes online. */
	return id < IIO_CUSTOM_MAX_DIES ? smp_load_acquire(&pmu->dies[id]) : NULL;
}

static inline bool iio_custom_covers(int only_die, u32 boxes, const struct iio_custom_box *box)
{
	return (only_die < 0 || only_die == box->die) && boxes & IIO_CUSTOM_BOX_BIT(box);
}

/* pmu.c */
extern const struct attribute_group iio_custom_cpumask_group;
int iio_custom_pmu_register(struct iio_custom_pmu *pmu, const char *name, struct device *parent);
void iio_custom_pmu_unregister(struct iio_custom_pmu *pmu);

/* open.c */
int iio_custom_event_init(struct perf_event *event);
unsigned int iio_custom_events_on(struct iio_custom_die *die, int cpu);

/* fit.c */
int iio_custom_check_fit(struct iio_custom_request *request);

/* die.c */
struct iio_custom_die *iio_custom_die_alloc(struct iio_custom_pmu *pmu, unsigned int nr_boxes);
void iio_custom_die_free(struct iio_custom_die *die);
void iio_custom_die_park(void *die);
void iio_custom_die_unpark(void *die);
int iio_custom_event_add(struct perf_event *event, int flags);
void iio_custom_event_del(struct perf_event *event, int flags);
void iio_custom_pmu_enable(struct pmu *pmu);

/* hotplug.c */
void iio_custom_hotplug_lock(void);
void iio_custom_hotplug_unlock(void);
int iio_custom_pick_cpu(unsigned int cpu, int except);
int iio_custom_hotplug_init(void);
void iio_custom_hotplug_exit(void);
int iio_custom_hotplug_add(struct iio_custom_pmu *pmu);
void iio_custom_hotplug_remove(struct iio_custom_pmu *pmu);
void iio_custom_pmu_pause(struct iio_custom_pmu *pmu);
void iio_custom_pmu_resume(struct iio_custom_pmu *pmu);

#endif /* IIO_CUSTOM_PMU_H */
