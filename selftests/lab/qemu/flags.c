// SPDX-License-Identifier: GPL-2.0
/*
 * QEMU 7.2 computes the flags for CMPXCHG8B and CMPXCHG16B without first storing
 * which operation set them. An operand can then land in EFLAGS, and an interrupt
 * right after the instruction makes its trap or direction flag real.
 */
#include "model.h"
#include "exec/helper-proto.h"

#define ARITHMETIC_FLAGS (CC_O | CC_S | CC_Z | CC_A | CC_P | CC_C)

typeof(helper_cmpxchg8b_unlocked)
	__real_helper_cmpxchg8b_unlocked, __wrap_helper_cmpxchg8b_unlocked;
typeof(helper_cmpxchg16b_unlocked)
	__real_helper_cmpxchg16b_unlocked, __wrap_helper_cmpxchg16b_unlocked;

/* If the instruction faults, QEMU restores the true operation. */
static void drop_stale_operation(CPUX86State *env)
{
	if (cpu_cc_compute_all(env, env->cc_op) & ~ARITHMETIC_FLAGS)
		env->cc_op = CC_OP_CLR;
}

/* Tail calls, as the helpers find the guest's instruction by their return address. */
void __wrap_helper_cmpxchg8b_unlocked(CPUX86State *env, target_ulong address)
{
	drop_stale_operation(env);
	__real_helper_cmpxchg8b_unlocked(env, address);
}

void __wrap_helper_cmpxchg16b_unlocked(CPUX86State *env, target_ulong address)
{
	drop_stale_operation(env);
	__real_helper_cmpxchg16b_unlocked(env, address);
}
