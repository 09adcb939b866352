/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A Xeon's uncore, linked into an unmodified QEMU. Each lab-* device is one
 * line of a machine's description. QEMU's big lock guards all state.
 *
 * The linker sends QEMU's calls of name() to __wrap_name(), which may call
 * __real_name().
 */
#ifndef LAB_MODEL_H
#define LAB_MODEL_H

#include "qemu/osdep.h"
#include "cpu.h"
#include "hw/pci/pci.h"
#include "hw/pci/pci_bus.h"
#include "hw/qdev-properties.h"
#include "qapi/error.h"

#include "protocol.h"

#define MAX_SOCKETS	8
#define MAX_CPUS	64
#define MAX_COUNTERS	8

/* types.c */

/* A device on no bus, which only carries a piece of the description. */
struct item_type {
	const char *name;
	size_t size;
	Property *properties;
	DeviceRealize realize;
};

struct pair {
	uint64_t key, value;
	struct pair *next;
};

void item_type_register(const struct item_type *type);
void pairs_add(struct pair **pairs, uint64_t key, uint64_t value);
struct pair *pairs_parse(const char *text);

/* machine.c */

struct machine {
	DeviceState parent;
	bool lenient;
	uint32_t freeze_msr;
	uint64_t freeze_bit, thaw_bit;
	uint16_t outbound_read;		/* umask << 8 | event, as are the next two */
	uint16_t memory_read, memory_write;
	bool subchannels;		/* the second has the next event code */
};

extern struct machine *machine;
extern unsigned int socket_faults[MAX_SOCKETS];

/* To the model, each die of a package is a socket. */
unsigned int socket_count(void);

/* clock.c */

uint64_t clock_now(void);
void clock_skip(uint64_t ns);
uint64_t clock_instructions(int cpu);
void model_enter(void);
void model_leave(void);

/* box.c: the registers of an uncore box */

/* Beside enum lab_register: a free-running counter, plus its umask; the opcode filter. */
#define FREE_RUNNING	0x300
#define FILTER		0x400
#define REGISTER_KIND(reg)	((reg) & ~0xff)
#define REGISTER_INDEX(reg)	((reg) & 0xff)

/* Fixed and free-running counters count this. */
#define EVENT_FIXED	0xff

struct box {
	DeviceState parent;

	int32_t socket, unit, number, slot;
	char *unit_name;
	bool absent, new_style, mmio;
	PCIDevice *function;		/* if the registers are in its config space */
	int32_t discovery_type;
	uint64_t base;
	int32_t control_offset, counter_offset, fixed_control_offset, fixed_counter_offset;
	int32_t filter_offset;		/* of Skylake's opcode filter */
	uint8_t control_step, counter_step, counters;
	uint8_t parts, ch_mask_bits, free_running_bits, free_running_bytes;
	char *constraints_text, *free_running_text;

	struct pair *constraints;	/* [umask << 8 |] event: allowed counters */
	struct pair *registers;		/* address: register */
	MemoryRegion region;

	uint64_t box_control, filter;
	uint64_t iotlb_misses;		/* whose lookups are still to be counted */
	uint64_t control[MAX_COUNTERS + 1], counter[MAX_COUNTERS + 1];	/* the last is fixed */

	struct signal *signals;
	struct box *next;
};

extern struct box *boxes;

void box_append(struct box *box);
struct box *box_find(int socket, int unit, int number);
int box_register_at(const struct box *box, uint64_t address);
bool box_has_register(const struct box *box, unsigned int reg);
uint64_t box_read(struct box *box, unsigned int reg);
void box_write(struct box *box, unsigned int reg, uint64_t value);
bool box_read_bytes(struct box *box, uint64_t address, unsigned int size, uint64_t *value);
bool box_write_bytes(struct box *box, uint64_t address, unsigned int size, uint64_t value);
uint64_t box_reserved_bits(const struct box *box);
void box_count(struct box *box, const struct lab_event *event, uint64_t amount);
void boxes_freeze(int socket, bool freeze);

/* signals.c: what happens in a box, whether or not anything counts it */

void signals_settle(struct box *box);
void signals_stop(struct box *box);
void signal_add(struct box *box, const struct lab_event *event, uint64_t amount);
void signal_flow(struct box *box, const struct lab_event *event, uint64_t per_second,
		 uint64_t on_ns, uint64_t off_ns);
uint64_t signal_total(struct box *box, const struct lab_event *event);

/* traffic.c, config.c: the events that devices cause */

/* As umask << 8 | event. An event's transactions have the next event code. */
#define INBOUND_WRITE		0x0183
#define INBOUND_PEER_WRITE	0x0283
#define INBOUND_READ		0x0483
#define INBOUND_PEER_READ	0x0883
#define COMPLETION		0x8083
#define OUTBOUND_WRITE		0x01c0
#define OUTBOUND_PEER_WRITE	0x02c0
#define OUTBOUND_READ		0x04c0
#define OUTBOUND_PEER_READ	0x08c0
#define CONFIG_WRITE		0x10c0
#define CONFIG_READ		0x40c0
#define TRANSACTIONS(code)	((code) + 1)

void traffic_happen(struct box *box, int part, unsigned int code, uint64_t amount);
uint64_t traffic_bandwidth(struct box *box, unsigned int umask);
void config_watch(PCIDevice *device);
void config_noise(int socket);

/* path.c, iommu.c: what DMA causes beyond the stack's own counts */

#define READ_INSERTS		0xc2
#define READ_OCCUPANCY		0xd5
#define TOR_INSERTS		0x35

void path_dma(struct box *stack, int part, MemoryRegion *ram, uint64_t offset, uint64_t bytes,
	      bool is_write);
uint64_t path_total(int socket, enum lab_path what);
void iommu_attach(PCIBus *bus);
void iommu_dma(struct box *stack, PCIDevice *device, uint64_t bytes);

/* core.c: the core PMU */

void core_init(void);
bool core_has_msr(uint32_t msr);
uint64_t core_read(int cpu, uint32_t msr);
void core_write(int cpu, uint32_t msr, uint64_t value);
void core_count(int cpu, const struct lab_event *event, uint64_t amount);

/* msr.c */

void msr_claim(struct box *box, uint32_t msr);
uint64_t msr_tally(int cpu, enum lab_tally tally);
void msr_set_delay(uint64_t ns);
void msr_record_start(void);
const struct lab_write *msr_recorded(uint64_t index);

/* calls.c */

/* Once set, a call is an ordinary CPUID leaf. */
extern bool calls_hidden;

void call_serve(CPUX86State *env, uintptr_t return_address);

/* root.c: root buses and configuration access */

/* Linux numbers the domains behind VMD from here. */
#define VMD_SEGMENT	0x10000
#define ECAM_SIZE	(256 << 20)

struct root {
	DeviceState parent;
	uint32_t segment;
	uint8_t number;
	int32_t socket, box, chipset_part;
	char *kind;			/* set on a stack's first root bus */

	PCIBus *bus;
	char name[16];
	uint32_t window_start, window_end;
	struct root *next;
};

extern struct root *roots;

PCIBus *chipset_bus(void);
struct root *root_of(PCIDevice *device);
unsigned int root_last_bus(const struct root *root);
uint64_t ecam_base(unsigned int segment);
void ecam_init(MemoryRegion *region, Object *owner, uint32_t segment, uint64_t size);

/* function.c, port.c, drive.c */

#define TYPE_LAB_FUNCTION	"lab-function"
#define TYPE_LAB_PORT		"lab-port"
#define TYPE_LAB_DRIVE		"lab-drive"

struct function {
	PCIDevice parent;
	uint16_t device_id, class_id;
	int32_t part;
	char *kind, *registers_text, *failed_text;
	bool discovery, unreadable;

	struct pair *failed;		/* what registers read while the bus map is at fault */
	struct box *box;
	MemoryRegion bars[3];
};

/* discovery.c, vmd.c */

void discovery_init(struct function *function);
void vmd_init(struct function *function);

/* firmware.c */

void firmware_assign(void);

/* truth.c */

void truth_collect(void);
void truth_add_vf(PCIDevice *vf);
struct box *truth_place(void *device, int *part);
void truth_tally(void *device, enum lab_access access);
bool truth_accesses(uint64_t bdf, enum lab_access access, uint64_t *count);
bool truth_stack(uint64_t index, struct lab_stack *stack);
bool truth_device(uint64_t index, struct lab_device *device);
PCIDevice *truth_find(uint64_t bdf);

#endif
