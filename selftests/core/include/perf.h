/* SPDX-License-Identifier: GPL-2.0 */
/* The perf core's side of a PMU driver, and what compat.h adds to it */
#ifndef CORE_PERF_H
#define CORE_PERF_H

enum { PERF_EF_START = 1 };
enum { PERF_HES_STOPPED = 1, PERF_HES_UPTODATE };
enum { PERF_PMU_TXN_ADD = 1, PERF_PMU_TXN_READ };
enum { PERF_PMU_CAP_NO_EXCLUDE = 1, PERF_PMU_CAP_NO_INTERRUPT };
enum { PERF_ATTACH_TASK = 1, perf_invalid_context = -1 };

enum perf_event_state {
	PERF_EVENT_STATE_ERROR = -2,
	PERF_EVENT_STATE_OFF,
	PERF_EVENT_STATE_INACTIVE,
	PERF_EVENT_STATE_ACTIVE,
};

struct perf_event;

struct pmu {
	struct module *module;
	const char *name;
	const void *attr_groups;
	int type, task_ctx_nr, capabilities, hrtimer_interval_ms;

	int (*event_init)(struct perf_event *event);
	int (*add)(struct perf_event *event, int flags);
	void (*del)(struct perf_event *event, int flags);
	void (*start)(struct perf_event *event, int flags);
	void (*stop)(struct perf_event *event, int flags);
	void (*read)(struct perf_event *event);
	void (*pmu_enable)(struct pmu *pmu);
	void (*pmu_disable)(struct pmu *pmu);
	void (*start_txn)(struct pmu *pmu, unsigned int flags);
	int (*commit_txn)(struct pmu *pmu);
	void (*cancel_txn)(struct pmu *pmu);
};

struct perf_event_context {
	struct mutex lock;			/* held around every call of the PMU */
	struct pmu *pmu;
	int disabled;
	struct list_head pinned, flexible;	/* of leaders */
	bool rotate_necessary;
	struct hrtimer rotation;
};

struct hw_perf_event_extra {
	u64 config;
};

struct hw_perf_event {
	u64 config, last_tag, prev_count;
	u32 config_base, event_base;
	int idx, state;
	struct hw_perf_event_extra extra_reg, branch_reg;
};

struct perf_event {
	struct perf_event_attr attr;
	struct hw_perf_event hw;
	struct pmu *pmu;
	void *pmu_private;
	void (*destroy)(struct perf_event *event);
	int cpu, attach_state;
	enum perf_event_state state;

	struct perf_event_context *ctx;
	struct perf_event *group_leader;
	struct list_head sibling_list, group_node;

	u64 count, total_time_enabled, total_time_running, tstamp;
};

#define for_each_sibling_event(sibling, leader) \
	list_for_each_entry(sibling, &(leader)->sibling_list, sibling_list)

#define is_software_event(event)		((event)->attr.type == PERF_TYPE_SOFTWARE)
#define is_sampling_event(event)		((event)->attr.sample_period)
#define event_has_any_exclude_flag(event)	((event)->attr.exclude_kernel)
#define iio_custom_follows_cgroup(...)		false
#define iio_custom_has_later_config(...)	false
#define iio_custom_context_stamp(...)		clock_ns

void iio_custom_ask_for_rotation(struct perf_event *event);

#endif
