/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How a test talks to the lab's model; labctl offers the same to scripts.
 * Any user may call, on any CPU. A request that names something the machine
 * lacks is a fault in the test, and aborts it.
 */
#ifndef LAB_CONTROL_H
#define LAB_CONTROL_H

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu/protocol.h"

/* Returns 0 or an error: -EOPNOTSUPP outside the lab, -ENOENT past the end of a list. */
static inline int lab_try(const struct lab_request *request, uint64_t *result)
{
	uint32_t status = LAB_MAGIC, magic, subleaf = 0;

	asm volatile("cpuid"
		     : "+a" (status), "=b" (magic), "+c" (subleaf), "=d" (*result)
		     : "S" (request)
		     : "memory");
	return magic == LAB_MAGIC ? (int)status : -EOPNOTSUPP;
}

static inline uint64_t lab_call(enum lab_call call, struct lab_event event,
				uint64_t arg0, uint64_t arg1, uint64_t arg2)
{
	struct lab_request request = { call, event, { arg0, arg1, arg2 } };
	uint64_t result;
	int error = lab_try(&request, &result);

	if (error) {
		fprintf(stderr, "lab: call %d (socket %d, unit %d, box %d, part %d): %s\n", call,
			event.socket, event.unit, event.box, event.part, strerror(-error));
		abort();
	}
	return result;
}

static inline bool lab_list(enum lab_call call, unsigned int index, void *entry)
{
	struct lab_request request = { .call = call, .arg = { index, (uintptr_t)entry } };
	uint64_t result;

	return !lab_try(&request, &result);
}

static inline bool lab_present(void)
{
	return lab_list(LAB_CALL_HELLO, 0, NULL);
}

/* An IIO event. The part is LAB_NONE for those of the whole stack. */
static inline struct lab_event lab_iio(int socket, int box, int part, int event, int umask)
{
	return (struct lab_event){ socket, LAB_IIO, box, part, event, umask };
}

static inline struct lab_event lab_box(int socket, enum lab_unit unit, int box)
{
	return (struct lab_event){ socket, unit, box, LAB_NONE, 0, 0 };
}

/* Makes an event happen exactly this many times, now. */
static inline void lab_inject(struct lab_event event, uint64_t amount)
{
	lab_call(LAB_CALL_INJECT, event, amount, 0, 0);
}

/* From now on: @per_second for @on_ns of guest time, nothing for @off_ns, and again. */
static inline void lab_bursts(struct lab_event event, uint64_t per_second,
			      uint64_t on_ns, uint64_t off_ns)
{
	lab_call(LAB_CALL_TRAFFIC, event, per_second, on_ns, off_ns);
}

/* Replaces the event's rate; 0 stops it. Any number of events can flow at once. */
static inline void lab_steady(struct lab_event event, uint64_t per_second)
{
	lab_bursts(event, per_second, 0, 0);
}

/* Stops all steady and bursty traffic. */
static inline void lab_quiet(void)
{
	lab_call(LAB_CALL_QUIET, (struct lab_event){}, 0, 0, 0);
}

/*
 * How often the event has happened since power-on, counted or not: DMA, MMIO
 * and synthetic traffic. Socket, box and part may each be LAB_ALL.
 */
static inline uint64_t lab_total(struct lab_event event)
{
	return lab_call(LAB_CALL_TOTAL, event, 0, 0, 0);
}

/* For instance lab_peek(lab_box(0, LAB_IIO, 2), LAB_CONTROL + 1). */
static inline uint64_t lab_peek(struct lab_event box, unsigned int reg)
{
	return lab_call(LAB_CALL_PEEK, box, reg, 0, 0);
}

/* Acts like a write by software, reset bits included, but is not tallied. */
static inline void lab_poke(struct lab_event box, unsigned int reg, uint64_t value)
{
	lab_call(LAB_CALL_POKE, box, reg, value, 0);
}

/* Bit N is set if the socket has box N of the unit. */
static inline uint64_t lab_boxes(int socket, enum lab_unit unit)
{
	return lab_call(LAB_CALL_BOXES, lab_box(socket, unit, 0), 0, 0, 0);
}

/* @cpu may be LAB_ALL. */
static inline uint64_t lab_tally(enum lab_tally tally, int cpu)
{
	return lab_call(LAB_CALL_TALLY, (struct lab_event){}, tally, cpu, 0);
}

/* Accesses to one PCI function since power-on. LAB_ALL adds up those below root ports. */
static inline uint64_t lab_accesses(uint64_t bdf, enum lab_access access)
{
	return lab_call(LAB_CALL_ACCESSES, (struct lab_event){}, bdf, access, 0);
}

/* @socket may be LAB_ALL. */
static inline uint64_t lab_path(int socket, enum lab_path what)
{
	return lab_call(LAB_CALL_PATH, (struct lab_event){ .socket = socket }, what, 0, 0);
}

/* Sets 16 bits of a function's PCI Express capability, read-only or not. Returns what they were. */
static inline uint16_t lab_express(uint64_t bdf, unsigned int offset, uint16_t value)
{
	return lab_call(LAB_CALL_EXPRESS, (struct lab_event){}, bdf, offset, value);
}

/* The nanoseconds that rates refer to. */
static inline uint64_t lab_now(void)
{
	return lab_call(LAB_CALL_NOW, (struct lab_event){}, 0, 0, 0);
}

/* Only under -icount: from now on, each access to an uncore MSR takes this much guest time. */
static inline void lab_delay(uint64_t ns)
{
	lab_call(LAB_CALL_DELAY, (struct lab_event){}, ns, 0, 0);
}

/* Starts an empty record of the distinct writes to core PMU and uncore MSRs. */
static inline void lab_record(void)
{
	lab_call(LAB_CALL_RECORD, (struct lab_event){}, 0, 0, 0);
}

/* Lists: for (i = 0; lab_get_device(i, &device); i++). All are empty outside the lab. */
static inline bool lab_get_write(unsigned int index, struct lab_write *write)
{
	return lab_list(LAB_CALL_WRITE, index, write);
}

static inline bool lab_get_stack(unsigned int index, struct lab_stack *stack)
{
	return lab_list(LAB_CALL_STACK, index, stack);
}

static inline bool lab_get_device(unsigned int index, struct lab_device *device)
{
	return lab_list(LAB_CALL_DEVICE, index, device);
}

/*
 * Puts a device into its slot, or pulls it out. Write to /sys/bus/pci/rescan
 * after the first, and to the device's "remove" file before the second.
 */
static inline void lab_plug(uint64_t bdf, bool present)
{
	lab_call(LAB_CALL_PLUG, (struct lab_event){}, bdf, present, 0);
}

/* Sets a socket's faults: any of enum lab_fault, or 0 to mend it. */
static inline void lab_fault(int socket, unsigned int faults)
{
	lab_call(LAB_CALL_FAULT, (struct lab_event){}, socket, faults, 0);
}

#endif
