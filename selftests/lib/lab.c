// SPDX-License-Identifier: GPL-2.0
#include "cpu.h"
#include "iio_custom.h"
#include "lab.h"

/* Only Skylake to Snow Ridge have an enable bit. */
#define CONTROL_ENABLE	IIO_CUSTOM_BITS(22, 22)

/* Scattered, so that no other set of ports adds up to the same */
static __u64 port_signature(int socket, int box, int part)
{
	__u64 port = (socket * 32 + box) * 8 + part + 1;

	return (port * port * port * 0x9e3779b97f4a7c15ULL >> 36) + 1;
}

void lab_sign(int event, int umask)
{
	int parts = cpu_parts();
	struct lab_stack stack;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		for (int part = 0; part < parts; part++)
			lab_inject(lab_iio(stack.socket, stack.box, part, event, umask),
				   port_signature(stack.socket, stack.box, part));
}

__u64 lab_signature(int socket, __u32 boxes, __u32 parts)
{
	struct lab_stack stack;
	__u64 sum = 0;

	parts &= (1 << cpu_parts()) - 1;
	for (int i = 0; lab_get_stack(i, &stack); i++) {
		if ((socket != LAB_ALL && socket != stack.socket) || !(boxes >> stack.box & 1))
			continue;
		for (int part = 0; parts >> part; part++)
			if (parts >> part & 1)
				sum += port_signature(stack.socket, stack.box, part);
	}
	return sum;
}

unsigned int lab_counters_of(int socket, int box, int event)
{
	__u64 enable = cpu_generation() & (SKX | ICX) ? CONTROL_ENABLE : 0;
	unsigned int counters = 0;

	for (int i = 0; i < IIO_COUNTERS; i++) {
		__u64 control = lab_peek(lab_box(socket, LAB_IIO, box), LAB_CONTROL + i);

		if ((control & (IIO_CUSTOM_EVENT | enable)) == (event | enable))
			counters |= 1 << i;
	}
	return counters;
}
