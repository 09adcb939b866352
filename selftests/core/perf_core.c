// SPDX-License-Identifier: GPL-2.0
#include "perf_core.h"

u64 clock_ns = NSEC_PER_SEC;
int this_cpu;
bool irqs_off;
struct module this_module;
struct perf_event_context contexts[CPUS];

struct task_struct *current;
static bool old_order;

/* The leader, then its siblings */
#define for_each_in_group(event, leader)						\
	for (struct perf_event *event = leader, *start = NULL; event != start;		\
	     start = start ?: event, event = list_next_entry(event, sibling_list))

void smp_call_function_single(int cpu, void (*function)(void *), void *data, bool wait)
{
	assert(!irqs_off);
	this_cpu = cpu;
	irqs_off = true;
	function(data);
	irqs_off = false;
}

static struct perf_event_context *lock_context(int cpu)
{
	this_cpu = cpu;
	irqs_off = true;
	mutex_lock(&contexts[cpu].lock);
	return &contexts[cpu];
}

static void unlock_context(struct perf_event_context *ctx)
{
	assert(!ctx->disabled);
	mutex_unlock(&ctx->lock);
	irqs_off = false;
}

static void disable_pmu(struct perf_event_context *ctx)
{
	if (!ctx->disabled++)
		ctx->pmu->pmu_disable(ctx->pmu);
}

static void enable_pmu(struct perf_event_context *ctx)
{
	if (!--ctx->disabled)
		ctx->pmu->pmu_enable(ctx->pmu);
}

static void update_time(struct perf_event *event)
{
	int leader_state = event->group_leader->state;
	int state = leader_state <= PERF_EVENT_STATE_OFF ? leader_state : event->state;
	u64 elapsed = clock_ns - event->tstamp;

	event->total_time_enabled += state >= PERF_EVENT_STATE_INACTIVE ? elapsed : 0;
	event->total_time_running += state == PERF_EVENT_STATE_ACTIVE ? elapsed : 0;
	if (is_software_event(event) && state == PERF_EVENT_STATE_ACTIVE)
		event->count += elapsed;
	event->tstamp = clock_ns;
}

static void set_state(struct perf_event *event, enum perf_event_state state)
{
	update_time(event);
	if (event == event->group_leader && (event->state ^ state) < 0)
		for_each_in_group(member, event)
			update_time(member);
	event->state = state;
}

static void event_out(struct perf_event *event)
{
	if (event->state != PERF_EVENT_STATE_ACTIVE)
		return;
	disable_pmu(event->ctx);
	if (!is_software_event(event))
		event->pmu->del(event, 0);
	set_state(event, PERF_EVENT_STATE_INACTIVE);
	enable_pmu(event->ctx);
}

static void group_out(struct perf_event *leader)
{
	disable_pmu(leader->ctx);
	for_each_in_group(event, leader)
		event_out(event);
	enable_pmu(leader->ctx);
}

static bool group_in(struct perf_event *leader)
{
	struct pmu *pmu = leader->ctx->pmu;

	pmu->start_txn(pmu, PERF_PMU_TXN_ADD);
	for_each_in_group(event, leader) {
		if (event->state <= PERF_EVENT_STATE_OFF)
			continue;
		set_state(event, PERF_EVENT_STATE_ACTIVE);
		assert(is_software_event(event) || !pmu->add(event, PERF_EF_START));
	}
	if (!pmu->commit_txn(pmu))
		return true;
	group_out(leader);
	pmu->cancel_txn(pmu);
	return false;
}

void iio_custom_ask_for_rotation(struct perf_event *event)
{
	struct perf_event_context *ctx = event->ctx;

	ctx->rotate_necessary = true;
	if (!ctx->rotation.expires)
		hrtimer_forward_now(&ctx->rotation, ctx->pmu->hrtimer_interval_ms * NSEC_PER_MSEC);
}

/* After one group has failed, the core tries no other. */
static void list_in(struct list_head *leaders)
{
	struct perf_event *leader;
	bool can_add = true;

	list_for_each_entry(leader, leaders, group_node) {
		if (leader->state <= PERF_EVENT_STATE_OFF || (can_add && group_in(leader)))
			continue;
		if (leader->attr.pinned)
			set_state(leader, PERF_EVENT_STATE_ERROR);
		else
			iio_custom_ask_for_rotation(leader);
		can_add = false;
	}
}

static void list_out(struct list_head *leaders)
{
	struct perf_event *leader;

	list_for_each_entry(leader, leaders, group_node)
		group_out(leader);
}

static void reschedule(struct perf_event_context *ctx, bool pinned_too)
{
	disable_pmu(ctx);
	if (pinned_too)
		list_out(&ctx->pinned);
	list_out(&ctx->flexible);
	ctx->rotate_necessary = false;
	if (pinned_too)
		list_in(&ctx->pinned);
	list_in(&ctx->flexible);
	enable_pmu(ctx);
}

static enum hrtimer_restart rotate(struct hrtimer *timer)
{
	struct perf_event_context *ctx = container_of(timer, struct perf_event_context, rotation);

	if (!ctx->rotate_necessary || list_empty(&ctx->flexible))
		return HRTIMER_NORESTART;
	lock_context(ctx - contexts);
	list_move_tail(ctx->flexible.next, &ctx->flexible);
	reschedule(ctx, false);
	unlock_context(ctx);
	hrtimer_forward_now(timer, ctx->pmu->hrtimer_interval_ms * NSEC_PER_MSEC);
	return HRTIMER_RESTART;
}

void core_boot(struct pmu *pmu, bool as_linux_6_1)
{
	old_order = as_linux_6_1;
	for (struct perf_event_context *ctx = contexts; ctx < contexts + CPUS; ctx++) {
		*ctx = (struct perf_event_context){ .pmu = pmu, .rotation.function = rotate };
		INIT_LIST_HEAD(&ctx->pinned);
		INIT_LIST_HEAD(&ctx->flexible);
	}
}

static void become_leader(struct perf_event *event)
{
	event->group_leader = event;
	INIT_LIST_HEAD(&event->sibling_list);
	list_add_tail(&event->group_node,
		      event->attr.pinned ? &event->ctx->pinned : &event->ctx->flexible);
}

struct perf_event *core_open(const struct perf_event_attr *attr, int cpu, struct perf_event *leader)
{
	struct perf_event *event = calloc(1, sizeof(*event));
	int err = 0;

	*event = (struct perf_event){
		.attr = *attr, .cpu = cpu, .group_leader = leader ?: event, .tstamp = clock_ns,
		.state = PERF_EVENT_STATE_OFF,
	};
	if (!is_software_event(event)) {
		event->pmu = contexts[cpu].pmu;
		err = event->pmu->event_init(event);
	}
	if (err) {
		free(event);
		return ERR_PTR(err);
	}

	event->ctx = &contexts[cpu];
	if (leader)
		list_add_tail(&event->sibling_list, &leader->sibling_list);
	else
		become_leader(event);
	if (!attr->disabled)
		core_enable(event);
	return event;
}

void core_enable(struct perf_event *event)
{
	struct perf_event_context *ctx = lock_context(event->cpu);
	struct perf_event *leader = event->group_leader;

	if (event->state < PERF_EVENT_STATE_INACTIVE) {
		set_state(event, PERF_EVENT_STATE_INACTIVE);
		if (event == leader || leader->state == PERF_EVENT_STATE_ACTIVE)
			reschedule(ctx, leader->attr.pinned);
	}
	unlock_context(ctx);
}

void core_disable(struct perf_event *event)
{
	struct perf_event_context *ctx = lock_context(event->cpu);

	if (event->state >= PERF_EVENT_STATE_INACTIVE) {
		if (!old_order)
			disable_pmu(ctx);
		if (event == event->group_leader)
			group_out(event);
		event_out(event);
		set_state(event, PERF_EVENT_STATE_OFF);
		if (!old_order)
			enable_pmu(ctx);
	}
	unlock_context(ctx);
}

/* The siblings of a leader stay as they are, each in a group of its own. */
void core_close(struct perf_event *event)
{
	struct perf_event_context *ctx = lock_context(event->cpu);
	struct perf_event *sibling, *next;

	event_out(event);
	if (event == event->group_leader) {
		list_del(&event->group_node);
		list_for_each_entry_safe(sibling, next, &event->sibling_list, sibling_list) {
			if (event->state < PERF_EVENT_STATE_INACTIVE)
				update_time(sibling);
			become_leader(sibling);
		}
	} else {
		list_del(&event->sibling_list);
	}
	unlock_context(ctx);
	if (event->destroy)
		event->destroy(event);
	free(event);
}

struct core_times core_read(struct perf_event *event)
{
	struct perf_event_context *ctx = lock_context(event->cpu);
	bool whole = event->attr.read_format & PERF_FORMAT_GROUP;
	struct perf_event *first = whole ? event->group_leader : event;
	struct pmu *pmu = ctx->pmu;

	for_each_in_group(member, first)
		if (whole || member == first)
			update_time(member);

	if (whole && first->state == PERF_EVENT_STATE_ACTIVE)
		pmu->start_txn(pmu, PERF_PMU_TXN_READ);
	for_each_in_group(member, first)
		if ((whole || member == first) && member->state == PERF_EVENT_STATE_ACTIVE &&
		    !is_software_event(member))
			pmu->read(member);
	if (whole && first->state == PERF_EVENT_STATE_ACTIVE)
		assert(!pmu->commit_txn(pmu));

	unlock_context(ctx);
	return (struct core_times){ first->total_time_enabled, first->total_time_running };
}
