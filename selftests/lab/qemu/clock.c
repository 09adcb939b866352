// SPDX-License-Identifier: GPL-2.0
/* Guest time: the TSC, the model's own clock, and instruction counting. */
#include "model.h"
#include "accel/tcg/tcg-accel-ops-icount.h"
#include "hw/9pfs/9p.h"
#include "qemu/main-loop.h"
#include "qemu/timer.h"
#include "sysemu/cpu-timers.h"
#include "qemu/seqlock.h"
#include "softmmu/timers-state.h"

/* The machine files announce this rate in CPUID. */
#define TSC_PER_NS 2

typeof(cpu_get_tsc) __real_cpu_get_tsc, __wrap_cpu_get_tsc;
typeof(icount_prepare_for_run) __real_icount_prepare_for_run, __wrap_icount_prepare_for_run;
typeof(icount_process_data) __real_icount_process_data, __wrap_icount_process_data;
typeof(icount_start_warp_timer) __real_icount_start_warp_timer, __wrap_icount_start_warp_timer;
typeof(icount_update) __real_icount_update, __wrap_icount_update;
typeof(pdu_submit) __real_pdu_submit, __wrap_pdu_submit;

static uint64_t instructions[MAX_CPUS];
static int64_t turn_start;
static uint32_t could_do_io;
static V9fsState *file_server;

/*
 * Brackets work done for an instruction that QEMU does not expect to touch a
 * device. Under -icount, time is then that of the translation block's end.
 */
void model_enter(void)
{
	qemu_mutex_lock_iothread();
	could_do_io = current_cpu->can_do_io;
	current_cpu->can_do_io = 1;
}

void model_leave(void)
{
	current_cpu->can_do_io = could_do_io;
	qemu_mutex_unlock_iothread();
}

/* A block that faults halfway gives instructions back, so QEMU's clock alone may step back. */
uint64_t clock_now(void)
{
	static int64_t latest;

	latest = MAX(latest, qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL));
	return latest;
}

/* Under -icount: time passes, but no instruction is counted. */
void clock_skip(uint64_t ns)
{
	qatomic_add(&timers_state.qemu_icount_bias, ns);
}

/* QEMU passes the host's TSC on, whose rate the guest would have to measure under load. */
uint64_t __wrap_cpu_get_tsc(CPUX86State *env)
{
	return qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) * TSC_PER_NS;
}

/*
 * QEMU 7.2 lets one CPU run up to the next timer, and the others starve. End
 * its turn at each refill of the 16-bit instruction counter, which falls
 * between blocks: a smaller budget would have QEMU translate shortened ones.
 */
void __wrap_icount_update(CPUState *cpu)
{
	__real_icount_update(cpu);
	if (cpu->running && cpu->icount_extra)
		qatomic_set(&cpu->exit_request, true);
}

void __wrap_icount_prepare_for_run(CPUState *cpu)
{
	__real_icount_prepare_for_run(cpu);
	turn_start = icount_get_raw();
}

void __wrap_icount_process_data(CPUState *cpu)
{
	__real_icount_process_data(cpu);
	instructions[cpu->cpu_index] += icount_get_raw() - turn_start;
}

void __wrap_pdu_submit(V9fsPDU *request, P9MsgHeader *header)
{
	file_server = request->s;
	__real_pdu_submit(request, header);
}

/*
 * Under -icount, time jumps to the next timer when all CPUs are idle. If they
 * only wait for the host's files or a drive, that would show the host's speed.
 */
void __wrap_icount_start_warp_timer(void)
{
	if ((!file_server || QLIST_EMPTY(&file_server->active_list)) &&
	    aio_compute_timeout(qemu_get_aio_context()))
		__real_icount_start_warp_timer();
}

uint64_t clock_instructions(int cpu)
{
	if (icount_enabled() && cpu == current_cpu->cpu_index)
		return instructions[cpu] + icount_get_raw() - turn_start;
	return instructions[cpu];
}
