/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the guest and the model say to each other.
 *
 * A call is a CPUID instruction with EAX = LAB_MAGIC and RSI pointing to a
 * struct lab_request. The model answers EBX = LAB_MAGIC, EAX = 0 or -errno,
 * and RDX = the result. That needs no privilege, touches no MSR, and is
 * harmless on a real CPU.
 */
#ifndef LAB_PROTOCOL_H
#define LAB_PROTOCOL_H

#include <stdint.h>

#define LAB_MAGIC	0x4c414221

/* As a part: the event belongs to the whole box. */
#define LAB_NONE	(-1)
/* As socket, box or part of lab_total(), and as the CPU of lab_tally(). */
#define LAB_ALL		(-2)

enum lab_unit {
	LAB_IIO,
	LAB_CHA,
	LAB_IMC,
	LAB_M2M,
	LAB_IRP,
	LAB_UPI,
	LAB_CXLCM,
	LAB_CXLDP,
	LAB_CORE,	/* the box is the CPU's number; the socket is ignored */
	LAB_UNITS
};

#define LAB_UNIT_NAMES { "iio", "cha", "imc", "m2m", "irp", "upi", "cxlcm", "cxldp", "core" }

/*
 * Something that happens in a box. Amounts are counts, so 4 bytes each for the
 * IIO data events. umask includes any extension, as perf's umask= term does.
 * Fixed and free-running counters count event 0xff, with the kernel's umask.
 */
struct lab_event {
	int32_t socket;
	int32_t unit;
	int32_t box;
	int32_t part;
	uint64_t event;
	uint64_t umask;
};

/* The registers of a box: add the counter's number to the last two. */
enum lab_register {
	LAB_BOX_CONTROL = 0,
	LAB_CONTROL = 0x100,
	LAB_COUNTER = 0x200,
};

/* Kept for each CPU since power-on. Calls to the model add to none but the last. */
enum lab_tally {
	LAB_UNCORE_READS,		/* MSRs of any uncore unit, IIO included */
	LAB_UNCORE_WRITES,
	LAB_IIO_READS,			/* any MSR of an IIO box */
	LAB_IIO_WRITES,
	LAB_IIO_COUNTER_READS,
	LAB_IIO_COUNTER_WRITES,
	LAB_IIO_CONTROL_READS,		/* a counter's control, not the box's */
	LAB_IIO_CONTROL_WRITES,
	LAB_IIO_RESERVED_WRITES,	/* control writes with a bit outside perf's format */
	LAB_ABSENT_ACCESSES,		/* to an IIO box that is not there */
	LAB_INSTRUCTIONS,		/* only under -icount; idle time adds none */
	LAB_TALLIES
};

enum lab_fault {
	LAB_FAULT_DISCOVERY = 1,	/* the table's global entry reads all ones */
	LAB_FAULT_BUS_MAP = 2,		/* the registers that name the stacks' buses are invalid */
	LAB_FAULT_CONFIG_SILENT = 4,	/* no event counts a config access */
	LAB_FAULT_CONFIG_REQUESTS_SILENT = 8,	/* only completions do, on any CPU */
	LAB_FAULT_CONFIG_NOISE = 16,	/* their events also happen at random, on any part */
	LAB_FAULT_FREEZE_HIDDEN = 32,	/* an IIO box's control reads 0, even while frozen */
	LAB_FAULT_CONFIG_ECHO = 64,	/* any config read also counts on the first stack */
};

/* Kept for each PCI function since power-on, whatever the faults. */
enum lab_access {
	LAB_CONFIG_READS,
	LAB_CONFIG_WRITES,
	LAB_MMIO_ACCESSES,
	LAB_ACCESSES
};

/* What the DMA of a socket's devices has caused since power-on, in cache lines or else in bytes */
enum lab_path {
	LAB_DMA_READS,
	LAB_DMA_READ_MISSES,
	LAB_DMA_REMOTE_READS,
	LAB_DMA_WRITES,
	LAB_DMA_WRITE_MISSES,
	LAB_DMA_REMOTE_WRITES,
	LAB_DMA_PARTIAL_WRITES,
	LAB_MEM_READ,			/* these four go to the socket that does the work */
	LAB_MEM_WRITE,
	LAB_UPI_SENT,
	LAB_UPI_RECEIVED,
	LAB_PATHS
};

#define LAB_PATH_NAMES {							\
	"dma_reads", "dma_read_misses", "dma_remote_reads", "dma_writes",	\
	"dma_write_misses", "dma_remote_writes", "dma_partial_writes",		\
	"mem_read", "mem_write", "upi_sent", "upi_received" }

/* One for each IIO box. */
struct lab_stack {
	int32_t socket;
	int32_t box;		/* its id, as in uncore_iio_N */
	int32_t slot;		/* the place of its registers, as in uncore_iio_free_running_N */
	uint32_t box_msr;
	uint32_t control_msr;	/* of counter 0; the others follow */
	uint32_t counter_msr;
	char root_bus[16];	/* "0000:16", or "none" */
	char kind[16];		/* pcie, dmi, accelerator, link or none */
};

/* One for each PCI function. */
struct lab_device {
	uint64_t bdf;		/* domain << 16 | bus << 8 | devfn */
	int32_t socket;
	int32_t box;		/* LAB_NONE: under no stack */
	int32_t part;		/* LAB_NONE: on no port */
	int32_t present;	/* 0 until lab_plug() */
	char address[16];	/* "0000:17:00.0" */
	char port[16];		/* its root port, or itself if it is on a root bus */
	char kind[16];		/* one of those that labctl's usage lists */
	char name[32];		/* a drive's is also its serial number */
};

struct lab_write {
	uint64_t value;
	uint32_t msr;
	int32_t cpu;
};

enum lab_call {
	LAB_CALL_HELLO,
	LAB_CALL_INJECT,
	LAB_CALL_TRAFFIC,
	LAB_CALL_QUIET,
	LAB_CALL_TOTAL,
	LAB_CALL_PEEK,
	LAB_CALL_POKE,
	LAB_CALL_BOXES,
	LAB_CALL_TALLY,
	LAB_CALL_NOW,
	LAB_CALL_RECORD,
	LAB_CALL_WRITE,
	LAB_CALL_STACK,
	LAB_CALL_DEVICE,
	LAB_CALL_PLUG,
	LAB_CALL_FAULT,
	LAB_CALL_HIDE,
	LAB_CALL_ACCESSES,
	LAB_CALL_PATH,
	LAB_CALL_EXPRESS,
	LAB_CALL_DELAY,
	LAB_CALLS
};

struct lab_request {
	uint64_t call;
	struct lab_event event;
	uint64_t arg[3];
};

#endif
