// SPDX-License-Identifier: GPL-2.0
#include "counters/kinds.h"
#include "counters/source.h"
#include "lender/find.h"
#include "machine.h"
#include "perf_core.h"
#include "pmu/callbacks.h"
#include "pmu/wildcard.h"
#include "sched/pass.h"

/* A box's MSRs are its number times 0x10, plus these. */
enum { BOX_CONTROL = 0, CONTROL = 2, COUNTER = 8 };

#define RANGE		GENMASK_ULL(47, 0)
#define FIRST_EVENT	0x10
#define RESIDENT_EVENT	0x01
#define PMU_TYPE	42
/* The first settings are one event on different ports, and one more is their sum. */
#define PORTS		3
#define ALL_PORTS	SETTINGS

static struct hardware {
	u64 box_control, control[COUNTERS], counter[COUNTERS];
	u64 counted_until;
	u8 residents;
	u8 lent;
} hardware[CPUS][BOXES];

static const struct iio_custom_layout layout = { .freeze = 1 };
static struct iio_custom_box_registers registers[BOXES];
static struct pmu lenders[BOXES];
static enum machine_kind kind;
static const enum iio_custom_occupancy occupied = IIO_CUSTOM_OCCUPIED;
static bool has_idle_box;

struct iio_custom_pmu machine_pmu;

u8 machine_allowed(int setting)
{
	static const u8 of_iio[] = { 0x3, 0x3, 0x3, 0xc, 0xc, 0xc, 0xf, 0xf, 0x1, 0x3 };

	return kind == UNIT ? IIO_CUSTOM_ANY_COUNTER : of_iio[setting];
}

u64 machine_rate(int die, int box, int setting)
{
	if (setting == ALL_PORTS)
		return PORTS * machine_rate(die, box, PORTS / 2);
	if (has_idle_box && !box && setting < PORTS)
		return 0;
	return 1 + setting + SETTINGS * (box + BOXES * die);
}

static struct hardware *catch_up(int die, int box)
{
	struct hardware *hw = &hardware[die][box];

	for (int i = 0; i < COUNTERS; i++) {
		int setting = hw->control[i] - FIRST_EVENT;

		if (setting >= 0 && machine_allowed(setting) & BIT(i))
			hw->counter[i] += machine_rate(die, box, setting) *
					  (clock_ns - hw->counted_until);
		hw->counter[i] &= RANGE;
	}
	hw->counted_until = clock_ns;
	return hw;
}

static u64 *register_at(u32 msr)
{
	struct hardware *hw = catch_up(this_cpu, msr / 0x10);

	assert(irqs_off);
	msr %= 0x10;
	if (msr == BOX_CONTROL)
		return &hw->box_control;
	return msr < COUNTER ? &hw->control[msr - CONTROL] : &hw->counter[msr - COUNTER];
}

u64 native_rdmsrq(u32 msr)
{
	return *register_at(msr);
}

void wrmsrq(u32 msr, u64 value)
{
	*register_at(msr) = value;
}

bool iio_custom_lenders_have_users(void)
{
	return true;
}

void iio_custom_note_refusal(const char *why, ...)
{
}

void iio_custom_log_refusal(void)
{
}

/* No event of this machine comes from a wildcard. */
void iio_custom_wildcard_judge(struct iio_custom_request *request)
{
	abort();
}

static int lender_event_init(struct perf_event *event)
{
	struct perf_event *sibling;
	int size = 2;

	event->pmu_private = &hardware[event->cpu][event->pmu - lenders];
	event->hw.config = event->attr.config;
	event->hw.idx = -1;
	if (event->group_leader == event)
		return 0;
	for_each_sibling_event(sibling, event->group_leader)
		size++;
	return size > COUNTERS ? -EINVAL : 0;
}

/* Like the kernel's, it keeps a suggested counter that is free, and lacks some constraints. */
static int lender_add(struct perf_event *event, int flags)
{
	struct hardware *hw = event->pmu_private;
	u8 free = IIO_CUSTOM_ANY_COUNTER & ~(hw->lent | hw->residents);
	struct hw_perf_event *state = &event->hw;

	if (!free)
		return -EINVAL;
	if (state->idx < 0 || !(free & BIT(state->idx)))
		state->idx = __ffs(free);
	hw->lent |= BIT(state->idx);
	state->config_base = registers[event->pmu - lenders].control + state->idx;
	state->event_base = registers[event->pmu - lenders].counter + state->idx;
	state->state = flags & PERF_EF_START ? 0 : PERF_HES_STOPPED;
	if (!state->state) {
		state->prev_count = native_rdmsrq(state->event_base);
		wrmsrq(state->config_base, state->config);
	}
	return 0;
}

static void lender_read(struct perf_event *event)
{
	u64 raw = native_rdmsrq(event->hw.event_base);

	event->count += (raw - event->hw.prev_count) & RANGE;
	event->hw.prev_count = raw;
}

static void lender_del(struct perf_event *event, int flags)
{
	struct hardware *hw = event->pmu_private;

	if (!event->hw.state) {
		wrmsrq(event->hw.config_base, 0);
		lender_read(event);
	}
	hw->lent &= ~BIT(event->hw.idx);
	event->hw.idx = -1;
}

static void lender_enable(struct pmu *pmu)
{
	wrmsrq(registers[pmu - lenders].box_control, 0);
}

struct perf_event_attr machine_event(int setting, unsigned int boxes, int only_die)
{
	return (struct perf_event_attr){
		.type = PMU_TYPE, .config = setting, .config1 = boxes, .config2 = only_die,
	};
}

static int select_event(struct iio_custom_pmu *pmu, const struct perf_event_attr *attr,
			struct iio_custom_selection *selection)
{
	selection->setting.config = FIRST_EVENT + attr->config;
	selection->setting.allowed = kind == UNIT ? 0 : machine_allowed(attr->config);
	selection->boxes = attr->config1;
	selection->only_die = attr->config2;
	if (kind != UNIT && attr->config < PORTS) {
		selection->wide = selection->setting;
		selection->wide.config = FIRST_EVENT + ALL_PORTS;
	}
	return 0;
}

static void park_or_unpark(void *data)
{
	struct iio_custom_die *die = data;

	if (die->parked)
		iio_custom_die_park(die);
	else
		iio_custom_die_unpark(die, iio_custom_this_sched(die->pmu));
}

void machine_park(int die, bool parked)
{
	if (machine_pmu.dies[die]->parked == parked)
		return;
	machine_pmu.dies[die]->parked = parked;
	smp_call_function_single(die, park_or_unpark, machine_pmu.dies[die], true);
}

static void add_die(int id)
{
	struct iio_custom_die *die = iio_custom_die_alloc(&machine_pmu.pmu, BOXES);

	for (int box = 0; box < BOXES; box++) {
		hardware[id][box] = (struct hardware){ .counted_until = clock_ns };
		for (int i = 0; i < COUNTERS; i++)
			hardware[id][box].counter[i] = RANGE - random() % 2 * (random() << 16);
		die->boxes[die->nr_boxes++] = (struct iio_custom_box){
			.id = box, .die = id, .bit = IIO_CUSTOM_BOX_BIT(box),
			.kind = kind == UNIT ? &iio_custom_unit_box : &iio_custom_iio_box,
			.source = kind == DIRECT_IIO ? &iio_custom_direct : &iio_custom_borrowed,
			.lender = kind == DIRECT_IIO ? NULL : &lenders[box],
			.layout = &layout, .registers = &registers[box], .range = RANGE,
			.occupancy = &occupied,
		};
	}
	machine_pmu.dies[id] = die;
	machine_pmu.cpus[id] = id;
	machine_pmu.cpumask |= BIT(id);
	machine_park(id, false);
}

void machine_boot(enum machine_kind new_kind, bool as_linux_6_1, bool with_idle_box)
{
	static const struct iio_custom_pmu_ops ops = { .select = select_event };

	kind = new_kind;
	has_idle_box = with_idle_box;
	for (int box = 0; box < BOXES; box++) {
		registers[box] = (struct iio_custom_box_registers){
			.box_control = 0x10 * box + BOX_CONTROL,
			.control = 0x10 * box + CONTROL, .counter = 0x10 * box + COUNTER,
		};
		lenders[box] = (struct pmu){
			.name = "lender", .event_init = lender_event_init, .add = lender_add,
			.del = lender_del, .read = lender_read, .pmu_enable = lender_enable,
		};
	}
	machine_pmu = (struct iio_custom_pmu){ .ops = &ops };
	assert(!iio_custom_callbacks_init(&machine_pmu));
	machine_pmu.pmu.type = PMU_TYPE;
	machine_pmu.pmu.hrtimer_interval_ms = 4;
	core_boot(&machine_pmu.pmu, as_linux_6_1);
	for (int die = 0; die < CPUS; die++)
		add_die(die);
}

void machine_shut_down(void)
{
	for (int die = 0; die < CPUS; die++) {
		machine_park(die, true);
		iio_custom_die_free(machine_pmu.dies[die]);
	}
	iio_custom_callbacks_exit(&machine_pmu);
}

static void fire(void *data)
{
	struct hrtimer *timer = data;

	if (timer->function(timer) == HRTIMER_NORESTART)
		hrtimer_try_to_cancel(timer);
}

void machine_wait(u64 ns)
{
	u64 until = clock_ns + ns;

	for (;;) {
		struct hrtimer *first = NULL;
		int cpu = 0;

		for (int i = 0; i < 2 * CPUS; i++) {
			struct hrtimer *timer = i % 2 ? &contexts[i / 2].rotation :
							&machine_pmu.dies[i / 2]->timer;

			if (timer->expires && timer->expires <= (first ? first->expires : until)) {
				first = timer;
				cpu = i / 2;
			}
		}
		if (!first)
			break;
		clock_ns = max(clock_ns + 1, first->expires);
		smp_call_function_single(cpu, fire, first, true);
	}
	clock_ns = max(clock_ns + 1, until);
}

void machine_add_resident(int die, int box, int counter)
{
	hardware[die][box].residents |= BIT(counter);
	hardware[die][box].control[counter] = RESIDENT_EVENT;
}

u8 machine_residents(int die, int box)
{
	return hardware[die][box].residents;
}

void machine_reset_box(int die, int box)
{
	struct hardware *hw = catch_up(die, box);

	for (int i = 0; i < COUNTERS; i++) {
		hw->counter[i] = 0;
		if (!(hw->residents & BIT(i)))
			hw->control[i] = 0;
	}
}

/* Whether only the residents count, each as it did, and no timer of the module is set */
bool machine_is_idle(void)
{
	for (int die = 0; die < CPUS; die++) {
		for (int i = 0; i < BOXES * COUNTERS; i++) {
			struct hardware *hw = &hardware[die][i / COUNTERS];
			bool resident = hw->residents & BIT(i % COUNTERS);

			if (hw->lent || hw->control[i % COUNTERS] != resident * RESIDENT_EVENT)
				return false;
		}
		if (machine_pmu.dies[die]->timer.expires)
			return false;
	}
	return true;
}
