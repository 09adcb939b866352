/* SPDX-License-Identifier: GPL-2.0 */
/* What differs between CPUs, as data. Documentation/hardware.md has the sources. */
#ifndef IIO_CUSTOM_PLATFORM_H
#define IIO_CUSTOM_PLATFORM_H

#include <linux/bits.h>
#include <linux/types.h>

#define IIO_CUSTOM_IIO_COUNTERS		4
#define IIO_CUSTOM_ANY_COUNTER		GENMASK(IIO_CUSTOM_IIO_COUNTERS - 1, 0)
#define IIO_CUSTOM_DIE_TYPES		4

/* Event codes that mean the same on every generation */
#define IIO_CUSTOM_CLOCK		0x01
#define IIO_CUSTOM_IOMMU0		0x40
#define IIO_CUSTOM_IOMMU1		0x41
#define IIO_CUSTOM_DATA_IN		0x83
#define IIO_CUSTOM_TXN_IN		0x84
#define IIO_CUSTOM_DATA_OUT		0xc0
#define IIO_CUSTOM_TXN_OUT		0xc1
#define IIO_CUSTOM_READ_INSERTS		0xc2
#define IIO_CUSTOM_READ_OCCUPANCY	0xd5

/* The umasks, with event 0xff, of all that a port sends and receives */
#define IIO_CUSTOM_TO_HOST		0x20
#define IIO_CUSTOM_TO_DEVICE		0x24

/* In rising order of trust */
enum iio_custom_confidence {
	IIO_CUSTOM_UNKNOWN,
	IIO_CUSTOM_LIKELY,		/* one source */
	IIO_CUSTOM_CONFIRMED,		/* two independent sources */
	IIO_CUSTOM_MEASURED,		/* on this machine */
	IIO_CUSTOM_ADMINISTRATOR,	/* stack_map= */
};

enum iio_custom_stack_kind {
	IIO_CUSTOM_KIND_UNKNOWN,
	IIO_CUSTOM_PCIE,
	IIO_CUSTOM_DMI,
	IIO_CUSTOM_ACCELERATOR,
	IIO_CUSTOM_LINK,
};

/* What there is on a stack that could move data */
enum iio_custom_occupancy {
	IIO_CUSTOM_OCCUPIED,		/* or not known to be otherwise */
	IIO_CUSTOM_ONLY_ACCELERATORS,
	IIO_CUSTOM_EMPTY,
};

/* The registers that tell which root bus a stack has */
enum iio_custom_bus_registers {
	IIO_CUSTOM_BUSES_IN_UBOX,
	IIO_CUSTOM_BUSES_IN_STACK,
	IIO_CUSTOM_BUSES_IN_OOBMSM,
};

struct iio_custom_box_registers {
	u32 box_control;
	u32 control;			/* of counter 0; the others follow */
	u32 counter;
	u32 global_control;		/* 0 if it cannot be read back */
	u8 width;
};

struct iio_custom_layout {
	u64 ch_mask;			/* fields of a counter's control */
	u64 fc_mask;
	u64 enable;			/* 0 where writing the event starts it */
	u64 freeze;			/* in the box control and the global one */
	u32 thaw_msr;			/* a global control that cannot be read back; or 0 */
	u64 thaw;			/* what to write there */
	u8 parts;
	u8 read_classes;		/* the fc_mask of a read's inserts and occupancy */
	bool occupancy_has_ch_mask;	/* beside the umask, which always selects its parts */
};

/* The free-running counters of the data that each part sends to the host */
struct iio_custom_free_running {
	const u32 *msrs;		/* of part 0, by slot; or NULL and the next two */
	u32 first_msr;
	u32 per_slot;
	u32 per_part;
	u32 to_device;			/* the offset of the other direction, or 0 */
	u8 width;
	u8 bytes;			/* in one count */
	enum iio_custom_confidence scale;	/* of @bytes */
};

/* The counters that an event may use. The first match wins; umask 0 matches any. */
struct iio_custom_constraint {
	u8 event;
	u8 umask;
	u8 counters;
};

static inline u8 iio_custom_allowed_counters(const struct iio_custom_constraint *constraint,
					     u8 event, u8 umask)
{
	for (; constraint->counters; constraint++)
		if (constraint->event == event && (constraint->umask ?: umask) == umask)
			return constraint->counters;
	return IIO_CUSTOM_ANY_COUNTER;
}

struct iio_custom_portable_event {
	const char *name;
	u8 event;
	u8 umask;
};

/* A portable event of another unit: one of Intel's, or the sum of two */
struct iio_custom_unit_event {
	const char *name;
	struct {
		u8 event;
		u32 umask;
	} own, plus;
	u64 config1;
	const char *bytes;		/* in one count, if it is data */
};

/* A unit's boxes as PCI functions: box N is N slots after the first. */
struct iio_custom_unit_functions {
	u16 device_id;
	u8 first_slot;
	u8 function;
	u16 box_control;
};

#define IIO_CUSTOM_NO_TYPE		(-1)

struct iio_custom_unit {
	const char *name;
	/* In the discovery table, if a kernel that knows only this number drives the unit right */
	s8 type;
	/* Events that only some counters count, which such a kernel does not know */
	u8 constrained[4];
	bool is_per_stack;		/* box N serves IIO box N */
	const struct iio_custom_unit_event *events;
	/* Only where some kernels drive the wrong function */
	const struct iio_custom_unit_functions *functions;
};

/*
 * Which box counts the stack that the bus registers call @id. A box is named by
 * its register slot, as its id in the discovery table varies between CPUs.
 */
struct iio_custom_stack_rule {
	u8 id;
	u32 slots;			/* candidates; only one may be present */
	enum iio_custom_stack_kind kind;
	enum iio_custom_confidence confidence;
};

enum iio_custom_port_match {
	IIO_CUSTOM_ROOT_PORTS = 1,	/* bridges in a range of slots, a part each */
	IIO_CUSTOM_SLOTS,		/* every function in a range of slots */
	IIO_CUSTOM_CHIPSET,		/* the same, on bus 0000:00 only */
	IIO_CUSTOM_NEAR_DEVICE,		/* a device id, on the root bus or just above */
	IIO_CUSTOM_SOC_DEVICE,		/* a device id, on any bus of a one-socket CPU */
};

/* Which parts count a device. The first match wins. */
struct iio_custom_port_rule {
	enum iio_custom_port_match match;
	enum iio_custom_stack_kind kind;
	u8 first_slot;
	u8 last_slot;
	u16 device_id;
	u8 stack_id;			/* IIO_CUSTOM_SOC_DEVICE only */
	u8 parts;			/* for root ports, that of the first */
	enum iio_custom_confidence confidence;
};

#define IIO_CUSTOM_SLOT_RULE(match_, kind_, first, last, parts_, confidence_) {		\
	.match = IIO_CUSTOM_##match_, .kind = IIO_CUSTOM_##kind_,			\
	.first_slot = (first), .last_slot = (last), .parts = (parts_),			\
	.confidence = IIO_CUSTOM_##confidence_ }

#define IIO_CUSTOM_ACCELERATOR_RULE(id, parts_) {					\
	.match = IIO_CUSTOM_NEAR_DEVICE, .kind = IIO_CUSTOM_ACCELERATOR,		\
	.device_id = (id), .parts = (parts_), .confidence = IIO_CUSTOM_LIKELY }

/* Keeps a later rule from claiming a device whose part no source gives. */
#define IIO_CUSTOM_UNKNOWN_PART_RULE(id, kind_) {					\
	.match = IIO_CUSTOM_NEAR_DEVICE, .kind = IIO_CUSTOM_##kind_, .device_id = (id) }

#define IIO_CUSTOM_SOC_RULE(id, stack, parts_) {					\
	.match = IIO_CUSTOM_SOC_DEVICE, .device_id = (id), .stack_id = (stack),		\
	.parts = (parts_), .confidence = IIO_CUSTOM_LIKELY }

/* Every list ends with an empty entry. */
struct iio_custom_platform {
	const char *identifier;
	const struct iio_custom_layout *layout;
	const struct iio_custom_constraint *constraints;
	const struct iio_custom_free_running *free_running;
	const struct iio_custom_portable_event *const *events;
	const struct iio_custom_unit *units;
	u8 clock_ns;			/* a stack's clock cycle, if that is known */

	/* The control MSR of each box, by id; NULL where the discovery table lists them */
	const u32 *boxes;
	u32 first_slot_msr;		/* with a discovery table: the control MSR of slot 0 */

	enum iio_custom_bus_registers bus_registers;
	u16 ubox_id;			/* translates node ids to sockets; 0 if they are equal */
	const struct iio_custom_stack_rule *stacks;	/* NULL: no trustworthy map */
	const struct iio_custom_port_rule *ports;

	/* Where one model number covers several dies: the entry to use instead */
	const struct iio_custom_platform *by_die_type[IIO_CUSTOM_DIE_TYPES];
};

extern const struct iio_custom_layout iio_custom_spr_layout;

extern const struct iio_custom_portable_event iio_custom_common_events[];
extern const struct iio_custom_portable_event iio_custom_ob_read_by_request[];
extern const struct iio_custom_portable_event iio_custom_ob_read_by_completion[];
extern const struct iio_custom_portable_event iio_custom_ib_peer_read[];
extern const struct iio_custom_portable_event iio_custom_ob_peer_events[];
extern const struct iio_custom_portable_event iio_custom_sums_with_peers[];
extern const struct iio_custom_portable_event iio_custom_iotlb_events[];
extern const struct iio_custom_portable_event iio_custom_iotlb_all_lookups[];
extern const struct iio_custom_portable_event iio_custom_five_level_walk_events[];
extern const struct iio_custom_portable_event iio_custom_five_level_2m_hits[];
extern const struct iio_custom_portable_event iio_custom_read_latency_to_icx[];
extern const struct iio_custom_portable_event iio_custom_read_latency_from_spr[];

extern const struct iio_custom_unit iio_custom_skx_units[];
extern const struct iio_custom_unit iio_custom_icx_units[], iio_custom_snr_units[];
extern const struct iio_custom_unit iio_custom_spr_units[];
extern const struct iio_custom_unit iio_custom_gnr_units[], iio_custom_grr_units[];

extern const struct iio_custom_platform iio_custom_skx;
extern const struct iio_custom_platform iio_custom_icx, iio_custom_icx_d, iio_custom_snr;
extern const struct iio_custom_platform iio_custom_spr, iio_custom_emr;
extern const struct iio_custom_platform iio_custom_gnr, iio_custom_gnr_d, iio_custom_srf;
extern const struct iio_custom_platform iio_custom_grr, iio_custom_cwf;

const struct iio_custom_platform *iio_custom_platform_find(void);
const struct iio_custom_unit *iio_custom_unit_named(const char *name);
const struct iio_custom_unit *iio_custom_unit_of_type(unsigned int type);

#endif /* IIO_CUSTOM_PLATFORM_H */
