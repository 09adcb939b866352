// SPDX-License-Identifier: GPL-2.0
/* Routes RDMSR and WRMSR, and keeps the tallies. lab-msr describes MSRs outside any box. */
#include "model.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"
#include "hw/boards.h"
#include "tcg/helper-tcg.h"

#define MSR_LIMIT	0x4000
#define RECORD_LIMIT	65536

struct msr_range {
	DeviceState parent;
	int32_t socket;
	uint32_t first, last;
	uint64_t value;
	bool uncore, read_only, bus_map;
};

/* Without a box, an MSR reads back what was last written. */
static struct msr {
	struct box *box;
	uint64_t value;
	bool known, uncore, read_only;
	bool bus_map;		/* reads 0 under LAB_FAULT_BUS_MAP */
} msrs[MAX_SOCKETS][MSR_LIMIT];

static uint64_t tallies[MAX_CPUS][LAB_TALLIES];
static uint64_t uncore_delay;
static GPtrArray *record;
static GHashTable *recorded;

typeof(helper_rdmsr) __real_helper_rdmsr, __wrap_helper_rdmsr;
typeof(helper_wrmsr) __real_helper_wrmsr, __wrap_helper_wrmsr;

void msr_claim(struct box *box, uint32_t number)
{
	if (number >= MSR_LIMIT || msrs[box->socket][number].box)
		error_setg(&error_fatal, "MSR %#x is out of range or taken", number);
	msrs[box->socket][number] = (struct msr){ .box = box, .known = true, .uncore = true };
}

uint64_t msr_tally(int cpu, enum lab_tally tally)
{
	return tally == LAB_INSTRUCTIONS ? clock_instructions(cpu) : tallies[cpu][tally];
}

void msr_set_delay(uint64_t ns)
{
	uncore_delay = ns;
}

void msr_record_start(void)
{
	if (record) {
		g_ptr_array_unref(record);
		g_hash_table_unref(recorded);
	}
	record = g_ptr_array_new();
	recorded = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
					 (GDestroyNotify)g_bytes_unref, NULL);
}

const struct lab_write *msr_recorded(uint64_t index)
{
	return record && index < record->len ? g_bytes_get_data(record->pdata[index], NULL) : NULL;
}

static void record_write(uint32_t number, uint64_t value)
{
	struct lab_write write = { value, number, current_cpu->cpu_index };
	GBytes *bytes;

	if (!record || record->len == RECORD_LIMIT)
		return;
	bytes = g_bytes_new(&write, sizeof(write));
	if (g_hash_table_contains(recorded, bytes)) {
		g_bytes_unref(bytes);
		return;
	}
	g_hash_table_add(recorded, bytes);
	g_ptr_array_add(record, bytes);
}

static int current_socket(void)
{
	return current_cpu->cpu_index / current_machine->smp.cores;
}

/* Each tally of writes follows its tally of reads. */
static void tally_access(const struct msr *msr, uint32_t number, bool write, uint64_t value)
{
	uint64_t *tally = tallies[current_cpu->cpu_index];
	int kind;

	tally[LAB_UNCORE_READS + write] += msr->uncore;
	if (!msr->box || msr->box->unit != LAB_IIO)
		return;
	kind = REGISTER_KIND(box_register_at(msr->box, number));
	tally[LAB_IIO_READS + write]++;
	tally[LAB_IIO_COUNTER_READS + write] += kind == LAB_COUNTER || kind == FREE_RUNNING;
	tally[LAB_IIO_CONTROL_READS + write] += kind == LAB_CONTROL;
	if (kind == LAB_CONTROL && value & box_reserved_bits(msr->box))
		tally[LAB_IIO_RESERVED_WRITES]++;
	tally[LAB_ABSENT_ACCESSES] += msr->box->absent;
}

static uint64_t iio_read(struct box *box, unsigned int reg)
{
	if (reg == LAB_BOX_CONTROL && socket_faults[box->socket] & LAB_FAULT_FREEZE_HIDDEN)
		return 0;
	if (REGISTER_KIND(reg) == LAB_COUNTER)
		config_noise(box->socket);
	return box_read(box, reg);
}

static uint64_t socket_read(const struct msr *msr, uint32_t number)
{
	if (msr->box && msr->box->unit == LAB_IIO)
		return iio_read(msr->box, box_register_at(msr->box, number));
	if (msr->box)
		return box_read(msr->box, box_register_at(msr->box, number));
	if (msr->bus_map && socket_faults[current_socket()] & LAB_FAULT_BUS_MAP)
		return 0;
	return msr->value;
}

static void socket_write(struct msr *msr, uint32_t number, uint64_t value)
{
	if (msr->box) {
		if (!msr->box->absent)
			box_write(msr->box, box_register_at(msr->box, number), value);
		return;
	}
	if (number == machine->freeze_msr) {
		/* With a bit for thawing, both bits are commands; without, one holds the state. */
		if (!machine->thaw_bit || value & (machine->freeze_bit | machine->thaw_bit))
			boxes_freeze(current_socket(), value & machine->freeze_bit);
		if (machine->thaw_bit)
			value &= ~(machine->freeze_bit | machine->thaw_bit);
	}
	if (!msr->read_only)
		msr->value = value;
}

/* Returns false for an MSR that is left to QEMU. */
static bool access_msr(CPUX86State *env, bool write, uint64_t *value, uintptr_t return_address)
{
	uint32_t number = env->regs[R_ECX];
	struct msr *msr = &msrs[current_socket()][number < MSR_LIMIT ? number : 0];
	bool core = core_has_msr(number);

	if (!core && !msr->known && (write || number != MSR_IA32_TSC))
		return false;

	model_enter();
	tally_access(msr, number, write, *value);
	if (msr->uncore)
		clock_skip(uncore_delay);
	if (write && (core || msr->uncore))
		record_write(number, *value);
	if (number == MSR_IA32_TSC)
		*value = cpu_get_tsc(env);
	else if (core && write)
		core_write(current_cpu->cpu_index, number, *value);
	else if (core)
		*value = core_read(current_cpu->cpu_index, number);
	else if (write)
		socket_write(msr, number, *value);
	else
		*value = socket_read(msr, number);
	model_leave();

	if (msr->box && msr->box->absent && !machine->lenient)
		raise_exception_err_ra(env, EXCP0D_GPF, 0, return_address);
	return true;
}

void __wrap_helper_rdmsr(CPUX86State *env)
{
	uint64_t value = 0;

	if (!access_msr(env, false, &value, GETPC())) {
		__real_helper_rdmsr(env);
		return;
	}
	env->regs[R_EAX] = (uint32_t)value;
	env->regs[R_EDX] = value >> 32;
}

void __wrap_helper_wrmsr(CPUX86State *env)
{
	uint64_t value = deposit64(env->regs[R_EAX], 32, 32, env->regs[R_EDX]);

	if (!access_msr(env, true, &value, GETPC()))
		__real_helper_wrmsr(env);
}

static void range_realize(DeviceState *device, Error **errp)
{
	const struct msr_range *range = (struct msr_range *)device;
	uint32_t last = MAX(range->first, range->last);

	if (last >= MSR_LIMIT) {
		error_setg(errp, "MSR %#x is out of range", last);
		return;
	}
	for (int socket = 0; socket < MAX_SOCKETS; socket++) {
		if (range->socket != LAB_ALL && range->socket != socket)
			continue;
		for (uint32_t number = range->first; number <= last; number++) {
			struct msr *msr = &msrs[socket][number];

			msr->known = true;
			msr->value = range->value;
			msr->uncore |= range->uncore;
			msr->read_only = range->read_only;
			msr->bus_map = range->bus_map;
		}
	}
}

static Property range_properties[] = {
	DEFINE_PROP_INT32("socket", struct msr_range, socket, LAB_ALL),
	DEFINE_PROP_UINT32("first", struct msr_range, first, 0),
	DEFINE_PROP_UINT32("last", struct msr_range, last, 0),
	DEFINE_PROP_UINT64("value", struct msr_range, value, 0),
	DEFINE_PROP_BOOL("uncore", struct msr_range, uncore, false),
	DEFINE_PROP_BOOL("read-only", struct msr_range, read_only, false),
	DEFINE_PROP_BOOL("bus-map", struct msr_range, bus_map, false),
	DEFINE_PROP_END_OF_LIST()
};

static void range_register(void)
{
	static const struct item_type type = {
		"lab-msr", sizeof(struct msr_range), range_properties, range_realize
	};

	item_type_register(&type);
}
type_init(range_register);
