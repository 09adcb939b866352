// SPDX-License-Identifier: GPL-2.0
/* The model's side of control.h. */
#include "model.h"
#include "sysemu/cpu-timers.h"
#include "exec/cpu_ldst.h"
#include "hw/boards.h"

#define MAX_PARTS 12

struct call {
	struct lab_request request;
	struct box *box;
	uint64_t result;
	/* What a list call copies to the address in arg[1]. */
	union {
		struct lab_write write;
		struct lab_stack stack;
		struct lab_device device;
	} entry;
};

bool calls_hidden;

static int call_hello(struct call *call)
{
	return 0;
}

static int call_inject(struct call *call)
{
	signal_add(call->box, &call->request.event, call->request.arg[0]);
	return 0;
}

static int call_traffic(struct call *call)
{
	const uint64_t *arg = call->request.arg;

	signal_flow(call->box, &call->request.event, arg[0], arg[1], arg[2]);
	return 0;
}

static int call_quiet(struct call *call)
{
	for (struct box *box = boxes; box; box = box->next)
		signals_stop(box);
	return 0;
}

static bool box_is(const struct box *box, const struct lab_event *event)
{
	return box->unit == event->unit && !box->absent &&
	       (event->socket == LAB_ALL || event->socket == box->socket || box->unit == LAB_CORE);
}

static int call_total(struct call *call)
{
	const struct lab_event *event = &call->request.event;
	int error = -ENODEV;

	for (struct box *box = boxes; box; box = box->next) {
		if (box_is(box, event) && (event->box == LAB_ALL || event->box == box->number)) {
			call->result += signal_total(box, event);
			error = 0;
		}
	}
	return error;
}

static int call_peek(struct call *call)
{
	if (!box_has_register(call->box, call->request.arg[0]))
		return -EINVAL;
	call->result = box_read(call->box, call->request.arg[0]);
	return 0;
}

static int call_poke(struct call *call)
{
	if (!box_has_register(call->box, call->request.arg[0]))
		return -EINVAL;
	box_write(call->box, call->request.arg[0], call->request.arg[1]);
	return 0;
}

static int call_boxes(struct call *call)
{
	for (struct box *box = boxes; box; box = box->next)
		if (box_is(box, &call->request.event))
			call->result |= BIT_ULL(box->number);
	return 0;
}

static int call_tally(struct call *call)
{
	uint64_t tally = call->request.arg[0];
	int wanted = call->request.arg[1];

	if (tally >= LAB_TALLIES || (wanted != LAB_ALL && !qemu_get_cpu(wanted)))
		return -EINVAL;
	for (int cpu = 0; cpu < current_machine->smp.cpus; cpu++)
		if (wanted == LAB_ALL || wanted == cpu)
			call->result += msr_tally(cpu, tally);
	return 0;
}

static int call_now(struct call *call)
{
	call->result = clock_now();
	return 0;
}

static int call_delay(struct call *call)
{
	if (!icount_enabled())
		return -EOPNOTSUPP;
	msr_set_delay(call->request.arg[0]);
	return 0;
}

static int call_record(struct call *call)
{
	msr_record_start();
	return 0;
}

static int call_write(struct call *call)
{
	const struct lab_write *write = msr_recorded(call->request.arg[0]);

	if (!write)
		return -ENOENT;
	call->entry.write = *write;
	return 0;
}

static int call_stack(struct call *call)
{
	return truth_stack(call->request.arg[0], &call->entry.stack) ? 0 : -ENOENT;
}

static int call_device(struct call *call)
{
	return truth_device(call->request.arg[0], &call->entry.device) ? 0 : -ENOENT;
}

static int call_plug(struct call *call)
{
	PCIDevice *device = truth_find(call->request.arg[0]);

	if (!device)
		return -ENODEV;
	pci_set_power(device, call->request.arg[1]);
	return 0;
}

static int call_fault(struct call *call)
{
	if (call->request.arg[0] >= socket_count())
		return -ENODEV;
	socket_faults[call->request.arg[0]] = call->request.arg[1];
	return 0;
}

static int call_hide(struct call *call)
{
	calls_hidden = true;
	return 0;
}

static int call_accesses(struct call *call)
{
	const uint64_t *arg = call->request.arg;

	if (arg[1] >= LAB_ACCESSES)
		return -EINVAL;
	return truth_accesses(arg[0], arg[1], &call->result) ? 0 : -ENODEV;
}

static int call_path(struct call *call)
{
	int wanted = call->request.event.socket;

	if (call->request.arg[0] >= LAB_PATHS)
		return -EINVAL;
	for (int socket = 0; socket < socket_count(); socket++)
		if (wanted == LAB_ALL || wanted == socket)
			call->result += path_total(socket, call->request.arg[0]);
	return 0;
}

static int call_express(struct call *call)
{
	const uint64_t *arg = call->request.arg;
	PCIDevice *device = truth_find(arg[0]);

	if (!device || !device->exp.exp_cap || arg[1] >= PCI_EXP_VER2_SIZEOF)
		return -ENODEV;
	call->result = pci_get_word(device->config + device->exp.exp_cap + arg[1]);
	pci_set_word(device->config + device->exp.exp_cap + arg[1], arg[2]);
	return 0;
}

static const struct handler {
	int (*serve)(struct call *call);
	bool needs_box;
	size_t entry_size;
} handlers[LAB_CALLS] = {
	[LAB_CALL_HELLO] = { call_hello },
	[LAB_CALL_INJECT] = { call_inject, .needs_box = true },
	[LAB_CALL_TRAFFIC] = { call_traffic, .needs_box = true },
	[LAB_CALL_QUIET] = { call_quiet },
	[LAB_CALL_TOTAL] = { call_total },
	[LAB_CALL_PEEK] = { call_peek, .needs_box = true },
	[LAB_CALL_POKE] = { call_poke, .needs_box = true },
	[LAB_CALL_BOXES] = { call_boxes },
	[LAB_CALL_TALLY] = { call_tally },
	[LAB_CALL_NOW] = { call_now },
	[LAB_CALL_RECORD] = { call_record },
	[LAB_CALL_WRITE] = { call_write, .entry_size = sizeof(struct lab_write) },
	[LAB_CALL_STACK] = { call_stack, .entry_size = sizeof(struct lab_stack) },
	[LAB_CALL_DEVICE] = { call_device, .entry_size = sizeof(struct lab_device) },
	[LAB_CALL_PLUG] = { call_plug },
	[LAB_CALL_FAULT] = { call_fault },
	[LAB_CALL_HIDE] = { call_hide },
	[LAB_CALL_ACCESSES] = { call_accesses },
	[LAB_CALL_PATH] = { call_path },
	[LAB_CALL_EXPRESS] = { call_express },
	[LAB_CALL_DELAY] = { call_delay },
};

static int dispatch(struct call *call)
{
	const struct lab_event *event = &call->request.event;

	if (call->request.call >= LAB_CALLS)
		return -EINVAL;
	if (handlers[call->request.call].needs_box) {
		call->box = box_find(event->socket, event->unit, event->box);
		if (!call->box || event->part < LAB_NONE || event->part >= MAX_PARTS)
			return -ENODEV;
	}
	return handlers[call->request.call].serve(call);
}

/* A page fault restarts the instruction, so calls that copy out must change nothing. */
void call_serve(CPUX86State *env, uintptr_t return_address)
{
	struct call call = {};
	uint8_t *request = (uint8_t *)&call.request, *entry = (uint8_t *)&call.entry;
	int error;

	for (size_t i = 0; i < sizeof(call.request); i++)
		request[i] = cpu_ldub_data_ra(env, env->regs[R_ESI] + i, return_address);

	model_enter();
	error = dispatch(&call);
	model_leave();

	for (size_t i = 0; !error && i < handlers[call.request.call].entry_size; i++)
		cpu_stb_data_ra(env, call.request.arg[1] + i, entry[i], return_address);
	env->regs[R_EAX] = error;
	env->regs[R_EBX] = LAB_MAGIC;
	env->regs[R_EDX] = call.result;
}
