// SPDX-License-Identifier: GPL-2.0
/* The core PMU: registers that keep their values, and counters for injected events. */
#include "model.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"
#include "hw/boards.h"

#define GENERAL_COUNTERS	10
#define FIXED_COUNTERS		7
#define COUNTER_BITS		48

#define PMC0			0xc1
#define EVENT_SELECT0		0x186
#define FIXED_COUNTER0		0x309
#define FIXED_CONTROL		0x38d
#define GLOBAL_STATUS		0x38e
#define GLOBAL_CONTROL		0x38f
#define GLOBAL_STATUS_RESET	0x390
/* Version 6 repeats the registers, four MSRs to a counter. */
#define V6_GENERAL		0x1900
#define V6_FIXED		0x1980

#define SELECT_INTERRUPT	BIT(20)
#define SELECT_ENABLE		BIT(22)
#define FIXED_ENABLE		3
#define FIXED_INTERRUPT		8

static const struct {
	uint32_t first, count;
} ranges[] = {
	{ PMC0, GENERAL_COUNTERS },
	{ EVENT_SELECT0, GENERAL_COUNTERS },
	{ 0x1a6, 2 },			/* offcore response */
	{ FIXED_COUNTER0, FIXED_COUNTERS },
	{ FIXED_CONTROL, 4 },
	{ 0x3f1, 7 },			/* PEBS, load latency, front end */
	{ V6_GENERAL, 0xa0 },
};

static uint64_t registers[MAX_CPUS][V6_FIXED + 0x20];

void core_init(void)
{
	for (int cpu = 0; cpu < current_machine->smp.cpus; cpu++) {
		struct box *box = g_new0(struct box, 1);

		box->unit = LAB_CORE;
		box->number = cpu;
		box->socket = cpu / current_machine->smp.cores;
		box_append(box);
	}
}

bool core_has_msr(uint32_t msr)
{
	for (int i = 0; i < ARRAY_SIZE(ranges); i++)
		if (msr - ranges[i].first < ranges[i].count)
			return true;
	return false;
}

static uint32_t unalias(uint32_t msr)
{
	if (msr >= V6_FIXED && msr % 4 == 0)
		return FIXED_COUNTER0 + (msr - V6_FIXED) / 4;
	if (msr - V6_GENERAL < GENERAL_COUNTERS * 4 && msr % 4 < 2)
		return (msr % 4 ? EVENT_SELECT0 : PMC0) + (msr - V6_GENERAL) / 4;
	return msr;
}

uint64_t core_read(int cpu, uint32_t msr)
{
	signals_settle(box_find(0, LAB_CORE, cpu));
	return registers[cpu][unalias(msr)];
}

void core_write(int cpu, uint32_t msr, uint64_t value)
{
	signals_settle(box_find(0, LAB_CORE, cpu));
	if (msr - PMC0 < GENERAL_COUNTERS)
		value = extract64((int32_t)value, 0, COUNTER_BITS);
	if (msr == GLOBAL_STATUS_RESET)
		registers[cpu][GLOBAL_STATUS] &= ~value;
	else
		registers[cpu][unalias(msr)] = value;
}

static void advance(int cpu, uint32_t msr, int global_bit, bool interrupt, uint64_t amount)
{
	uint64_t *regs = registers[cpu];
	uint64_t sum = regs[msr] + amount;

	if (!(regs[GLOBAL_CONTROL] & BIT_ULL(global_bit)))
		return;
	regs[msr] = extract64(sum, 0, COUNTER_BITS);
	if (regs[msr] == sum)
		return;
	regs[GLOBAL_STATUS] |= BIT_ULL(global_bit);
	if (interrupt)
		cpu_interrupt(qemu_get_cpu(cpu), CPU_INTERRUPT_NMI);
}

/* Fixed counter N counts event 0 with umask N + 1; two also have a general encoding. */
static bool fixed_counts(int counter, const struct lab_event *event)
{
	if (!event->event)
		return event->umask == counter + 1;
	return !event->umask && counter < 2 && event->event == (counter ? 0x3c : 0xc0);
}

void core_count(int cpu, const struct lab_event *event, uint64_t amount)
{
	for (int i = 0; i < GENERAL_COUNTERS; i++) {
		uint64_t select = registers[cpu][EVENT_SELECT0 + i];
		uint64_t umask = extract64(select, 40, 8) << 8 | extract64(select, 8, 8);

		if (select & SELECT_ENABLE && extract64(select, 0, 8) == event->event &&
		    umask == event->umask)
			advance(cpu, PMC0 + i, i, select & SELECT_INTERRUPT, amount);
	}
	for (int i = 0; i < FIXED_COUNTERS; i++) {
		uint64_t control = registers[cpu][FIXED_CONTROL] >> 4 * i;

		if (control & FIXED_ENABLE && fixed_counts(i, event))
			advance(cpu, FIXED_COUNTER0 + i, 32 + i, control & FIXED_INTERRUPT, amount);
	}
}

typeof(helper_rdpmc) __real_helper_rdpmc, __wrap_helper_rdpmc;

G_NORETURN void __wrap_helper_rdpmc(CPUX86State *env)
{
	uint32_t index = (uint16_t)env->regs[R_ECX];
	bool fixed = env->regs[R_ECX] & BIT(30);
	uint64_t value = 0;

	if (!(env->cr[4] & CR4_PCE_MASK) && env->hflags & HF_CPL_MASK)
		__real_helper_rdpmc(env);

	model_enter();
	if (index < (fixed ? FIXED_COUNTERS : GENERAL_COUNTERS))
		value = core_read(current_cpu->cpu_index, (fixed ? FIXED_COUNTER0 : PMC0) + index);
	model_leave();
	env->regs[R_EAX] = (uint32_t)value;
	env->regs[R_EDX] = value >> 32;

	/* QEMU's own helper always faults, so no code follows the call. */
	env->eip += 2;
	cpu_loop_exit_noexc(current_cpu);
}
