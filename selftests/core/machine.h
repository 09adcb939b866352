/* SPDX-License-Identifier: GPL-2.0 */
/* Two dies of boxes under steady traffic, a lender for each box, and the module's PMU on top */
#ifndef CORE_MACHINE_H
#define CORE_MACHINE_H

#include "pmu/pmu.h"

#define BOXES		2
#define COUNTERS	IIO_CUSTOM_IIO_COUNTERS
#define SETTINGS	9

enum machine_kind { DIRECT_IIO, BORROWED_IIO, UNIT, MACHINE_KINDS };

extern struct iio_custom_pmu machine_pmu;

void machine_boot(enum machine_kind kind, bool as_linux_6_1, bool with_idle_box);
void machine_shut_down(void);
/* Lets time pass, with every timer firing on the way. */
void machine_wait(u64 ns);
void machine_park(int die, bool parked);

/* @only_die may be -1. */
struct perf_event_attr machine_event(int setting, unsigned int boxes, int only_die);
/* The counters that can count it, and its counts in a nanosecond */
u8 machine_allowed(int setting);
u64 machine_rate(int die, int box, int setting);

/* What others do. A reset spares the counter that a resident keeps. */
void machine_add_resident(int die, int box, int counter);
u8 machine_residents(int die, int box);
void machine_reset_box(int die, int box);
bool machine_is_idle(void);

#endif
