/* SPDX-License-Identifier: GPL-2.0 */
/*
 * As much of the kernel as the counting core uses, for one thread. It goes before
 * every source file in place of compat.h, and the headers that it replaces are empty.
 */
#ifndef CORE_KERNEL_H
#define CORE_KERNEL_H

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <linux/bitops.h>
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/list.h>
#include <linux/overflow.h>
#include <linux/perf_event.h>
#include <linux/time64.h>

#define CPUS			2

extern u64 clock_ns;
extern int this_cpu;
extern bool irqs_off;

#define __percpu
#define S32_MAX			INT32_MAX
#define U16_MAX			UINT16_MAX
#define U64_MAX			UINT64_MAX
#undef hweight8
#define hweight8		__builtin_popcount
#define rol64(word, shift)	((word) << (shift) | (word) >> (64 - (shift)))
#define int_sqrt(number)	((u64)sqrt(number))
#define mul_u64_u64_div_u64(a, b, c)	((u64)((__uint128_t)(a) * (b) / (c)))
#define div_u64(a, b)		((u64)(a) / (b))
#define swap(a, b)		({ typeof(a) first__ = (a); (a) = (b); (b) = first__; })
#define local_clock()		clock_ns

/* Memory */
#define GFP_KERNEL		0
#define GFP_KERNEL_ACCOUNT	0
#define kzalloc(size, ...)	calloc(1, size)
#define kmalloc_obj(object)	malloc(sizeof(object))
#define kzalloc_obj(object)	calloc(1, sizeof(object))
#define kvzalloc		kzalloc
#define kfree			free
#define kvfree			free

/* CPUs */
#define cpumask_t		unsigned long
#define cpumask_weight(mask)	__builtin_popcountl(*(mask))
#define cpu_online(cpu)		((cpu) < CPUS)
#define num_online_nodes()	CPUS
#define smp_processor_id()	this_cpu
#define for_each_possible_cpu(cpu)	for (cpu = 0; cpu < CPUS; cpu++)
#define alloc_percpu(type)	calloc(CPUS, sizeof(type))
#define free_percpu		free
#define per_cpu_ptr(base, cpu)	((base) + (cpu))
#define this_cpu_ptr(base)	per_cpu_ptr(base, this_cpu)
#define DEFINE_PER_CPU(type, name)	type name[CPUS]
#define __this_cpu_read(name)		((name)[this_cpu])
#define __this_cpu_write(name, value)	((name)[this_cpu] = (value))
void smp_call_function_single(int cpu, void (*function)(void *), void *data, bool wait);

/* Locks and atomics */
struct mutex {
	bool held;
};

#define DEFINE_MUTEX(name)	struct mutex name
#define DEFINE_SPINLOCK		DEFINE_MUTEX
#define mutex_init(lock)	((lock)->held = false)
#define mutex_destroy(lock)	assert(!(lock)->held)
#define mutex_lock(lock)	assert((lock)->held ^= true)
#define mutex_unlock(lock)	assert(!((lock)->held ^= true))
#define spin_lock		mutex_lock
#define spin_unlock		mutex_unlock
#define lockdep_assert_held(lock)	assert((lock)->held)
#define local_irq_save(flags)		((flags) = irqs_off, irqs_off = true)
#define local_irq_restore(flags)	(irqs_off = (flags))
#define lockdep_assert_irqs_disabled()	assert(irqs_off)
/* With one thread, these need order nothing. */
#define smp_load_acquire(from)		(*(from))
#define smp_store_release(to, value)	(*(to) = (value))	/* likewise */
#define smp_mb__before_atomic	barrier
#define atomic_read(atomic)	((atomic)->counter)
#define atomic_read_acquire	atomic_read
#define atomic_inc(atomic)	((atomic)->counter++)
#define local64_read(from)	(*(from))
#define local64_set(to, value)	(*(to) = (value))
#define local64_add(value, to)	(*(to) += (value))

/* The log, which nobody reads here */
struct work_struct;
struct irq_work;

static inline void pr_debug(const char *format, ...)
{
}

#define pr_warn			pr_debug
#define DEFINE_RATELIMIT_STATE(name, ...)	struct { int flags; } name
#define RATELIMIT_MSG_ON_RELEASE		0
#define __ratelimit(...)	false
#define DECLARE_WORK(name, function)	typeof(function) *name = function
#define DEFINE_IRQ_WORK		DECLARE_WORK
#define schedule_work(work)	((*(work))(NULL))
#define irq_work_queue		schedule_work
#define flush_work(work)	((void)(work))
#define irq_work_sync		flush_work

/* The calling process and its module */
struct task_struct {
	struct task_struct *group_leader;
};

struct module {
	enum { MODULE_STATE_LIVE } state;
};

extern struct task_struct *current;
extern struct module this_module;

#define THIS_MODULE		(&this_module)
#define perfmon_capable()	true

struct rnd_state {
	unsigned int seed;
};

#define get_random_u64		random
#define prandom_seed_state(state, value)	((state)->seed = (value))
#define prandom_u32_state(state)		rand_r(&(state)->seed)

/* Timers */
enum hrtimer_restart { HRTIMER_NORESTART, HRTIMER_RESTART };

struct hrtimer {
	enum hrtimer_restart (*function)(struct hrtimer *timer);
	u64 expires;			/* 0 while it is off */
};

#define ktime_t			s64
#define ns_to_ktime(ns)		(ns)
#define hrtimer_setup(timer, callback, ...)	((timer)->function = (callback))
#define hrtimer_forward_now(timer, ns)		((timer)->expires = clock_ns + (ns))
#define hrtimer_start(timer, ns, ...)		hrtimer_forward_now(timer, ns)
#define hrtimer_try_to_cancel(timer)		((timer)->expires = 0)
#define hrtimer_is_queued(timer)		((timer)->expires > clock_ns)

/* MSRs */
u64 native_rdmsrq(u32 msr);
void wrmsrq(u32 msr, u64 value);
#define wrmsrq_safe		wrmsrq

#include "perf.h"

#endif
