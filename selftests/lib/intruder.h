/* SPDX-License-Identifier: GPL-2.0 */
/* What another program, such as pcm-iio or LIKWID, does to the stack under test */
#ifndef SELFTESTS_INTRUDER_H
#define SELFTESTS_INTRUDER_H

#include "steady.h"

#define BOX		lab_box(self->socket, LAB_IIO, self->box)
/* A poll to notice, the quiet time, and another poll */
#define RECOVERY_MS	4200
/* From Sapphire Rapids on; bit 0 says whether the socket is frozen. */
#define GLOBAL_CONTROL	0x2ff0

static inline bool old_style(void)
{
	return cpu_generation() & (SKX | ICX);
}

static inline __u64 freeze_bit(void)
{
	return old_style() ? 1 << 8 : 1;
}

static inline __u64 clear_controls_bit(void)
{
	return old_style() ? 1 : 1 << 8;
}

/* Counts the stack's clock; @variant makes it differ from the last time. */
static inline __u64 foreign_control(int variant)
{
	return 0x01 | variant << 8 | (old_style() ? 1 << 22 : 0);
}

/* Clears its controls and its counters. */
static inline void reset_box(SCENE *self)
{
	self->reload = true;
	lab_poke(BOX, LAB_BOX_CONTROL, clear_controls_bit() | clear_controls_bit() << 1);
}

static inline int set_socket_frozen(SCENE *self, bool frozen)
{
	int cpu = pmu_reader("iio_custom", self->socket);

	if (!old_style())
		return cpu_write_msr(cpu, GLOBAL_CONTROL, frozen);
	return cpu_write_msr(cpu, OLD_GLOBAL_CONTROL, frozen ? OLD_GLOBAL_FREEZE : OLD_GLOBAL_THAW);
}

#endif
