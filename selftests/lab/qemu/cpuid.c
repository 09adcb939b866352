// SPDX-License-Identifier: GPL-2.0
/* lab-cpuid: bits added to what QEMU's CPU reports. */
#include "model.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"

struct leaf {
	DeviceState parent;
	uint32_t leaf, eax, ebx, ecx, edx;
	int32_t subleaf;
	uint64_t cpus;
	struct leaf *next;
};

static struct leaf *leaves;

typeof(helper_cpuid) __real_helper_cpuid, __wrap_helper_cpuid;

void __wrap_helper_cpuid(CPUX86State *env)
{
	uint32_t number = env->regs[R_EAX], subleaf = env->regs[R_ECX];

	if (number == LAB_MAGIC && !calls_hidden) {
		call_serve(env, GETPC());
		return;
	}
	__real_helper_cpuid(env);
	for (const struct leaf *leaf = leaves; leaf; leaf = leaf->next) {
		if (leaf->leaf != number || !(leaf->cpus & BIT_ULL(current_cpu->cpu_index)) ||
		    (leaf->subleaf != LAB_ALL && leaf->subleaf != subleaf))
			continue;
		env->regs[R_EAX] |= leaf->eax;
		env->regs[R_EBX] |= leaf->ebx;
		env->regs[R_ECX] |= leaf->ecx;
		env->regs[R_EDX] |= leaf->edx;
	}
}

static void leaf_realize(DeviceState *device, Error **errp)
{
	struct leaf *leaf = (struct leaf *)device;

	leaf->next = leaves;
	leaves = leaf;
}

static Property leaf_properties[] = {
	DEFINE_PROP_UINT32("leaf", struct leaf, leaf, 0),
	DEFINE_PROP_INT32("subleaf", struct leaf, subleaf, LAB_ALL),
	DEFINE_PROP_UINT64("cpus", struct leaf, cpus, UINT64_MAX),
	DEFINE_PROP_UINT32("eax", struct leaf, eax, 0),
	DEFINE_PROP_UINT32("ebx", struct leaf, ebx, 0),
	DEFINE_PROP_UINT32("ecx", struct leaf, ecx, 0),
	DEFINE_PROP_UINT32("edx", struct leaf, edx, 0),
	DEFINE_PROP_END_OF_LIST()
};

static void leaf_register(void)
{
	static const struct item_type type = {
		"lab-cpuid", sizeof(struct leaf), leaf_properties, leaf_realize
	};

	item_type_register(&type);
}
type_init(leaf_register);
