// SPDX-License-Identifier: GPL-2.0
/* The other units on the way of a device's data, and their portable events */

#include "platform.h"

#define CACHE_LINE	"64"
/* Nine flits carry a cache line. */
#define UPI_FLIT	"7.111111111111111"
#define TOR_INSERTS	0x35

static const struct iio_custom_unit_event irp[] = {
	{ "ib_write_occupancy",	{ 0x0f, 0x04 } },
	{ "ib_write_inserts",	{ 0x11, 0x08 } },
	{}
};

static const struct iio_custom_unit_event upi[] = {
	{ "upi_sent",		{ 0x02, 0x0f }, .bytes = UPI_FLIT },
	{ "upi_received",	{ 0x03, 0x0f }, .bytes = UPI_FLIT },
	{}
};

static const struct iio_custom_unit_event skx_imc[] = {
	{ "mem_read",		{ 0x04, 0x03 }, .bytes = CACHE_LINE },
	{ "mem_write",		{ 0x04, 0x0c }, .bytes = CACHE_LINE },
	{}
};

static const struct iio_custom_unit_event icx_imc[] = {
	{ "mem_read",		{ 0x04, 0x0f }, .bytes = CACHE_LINE },
	{ "mem_write",		{ 0x04, 0x30 }, .bytes = CACHE_LINE },
	{}
};

static const struct iio_custom_unit_event spr_imc[] = {
	{ "mem_read",		{ 0x05, 0xcf }, .bytes = CACHE_LINE },
	{ "mem_write",		{ 0x05, 0xf0 }, .bytes = CACHE_LINE },
	{}
};

/* A channel has two halves. */
static const struct iio_custom_unit_event gnr_imc[] = {
	{ "mem_read",		{ 0x05, 0xcf }, { 0x06, 0xcf }, .bytes = CACHE_LINE },
	{ "mem_write",		{ 0x05, 0xf0 }, { 0x06, 0xf0 }, .bytes = CACHE_LINE },
	{}
};

static const struct iio_custom_unit_event gnr_cxlcm[] = {
	{ "cxl_mem_read",	{ 0x41, 0x10 }, .bytes = CACHE_LINE },
	{}
};

static const struct iio_custom_unit_event gnr_cxldp[] = {
	{ "cxl_mem_write",	{ 0x02, 0x20 }, .bytes = CACHE_LINE },
	{}
};

/* Skylake picks requests by a filter, which takes two opcodes and is shared by the whole box. */
#define SKX_OPCODES(first, second)	((first) << 41 | (second) << 51)
#define SKX_READS			SKX_OPCODES(0x21eULL, 0ULL)
#define SKX_WRITES			SKX_OPCODES(0x248ULL, 0x200ULL)
#define SKX_PARTIAL_WRITES		SKX_OPCODES(0x200ULL, 0ULL)
#define SKX_ANYWHERE			(0x33ULL << 32)
#define SKX_REMOTE			(0x31ULL << 32)
#define SKX_ALL				{ TOR_INSERTS, 0x34 }
#define SKX_MISSES			{ TOR_INSERTS, 0x24 }

static const struct iio_custom_unit_event skx_cha[] = {
	{ "dma_reads",		SKX_ALL,	.config1 = SKX_READS | SKX_ANYWHERE },
	{ "dma_read_misses",	SKX_MISSES,	.config1 = SKX_READS | SKX_ANYWHERE },
	{ "dma_writes",		SKX_ALL,	.config1 = SKX_WRITES | SKX_ANYWHERE },
	{ "dma_write_misses",	SKX_MISSES,	.config1 = SKX_WRITES | SKX_ANYWHERE },
	{ "dma_partial_writes",	SKX_ALL,	.config1 = SKX_PARTIAL_WRITES | SKX_ANYWHERE },
	{ "dma_remote_reads",	SKX_ALL,	.config1 = SKX_READS | SKX_REMOTE },
	{ "dma_remote_writes",	SKX_ALL,	.config1 = SKX_WRITES | SKX_REMOTE },
	{}
};

/* From Ice Lake on the opcode is in the umask. The first two are for several sockets only. */
#define REMOTE_EVENTS 2

static const struct iio_custom_unit_event cha[] = {
	{ "dma_remote_reads",	{ TOR_INSERTS, 0xc8f37f04 } },
	{ "dma_remote_writes",	{ TOR_INSERTS, 0xcc437f04 }, { TOR_INSERTS, 0xcd437f04 } },
	{ "dma_reads",		{ TOR_INSERTS, 0xc8f3ff04 } },
	{ "dma_read_misses",	{ TOR_INSERTS, 0xc8f3fe04 } },
	{ "dma_writes",		{ TOR_INSERTS, 0xcc43ff04 }, { TOR_INSERTS, 0xcd43ff04 } },
	{ "dma_write_misses",	{ TOR_INSERTS, 0xcc43fe04 }, { TOR_INSERTS, 0xcd43fe04 } },
	{ "dma_partial_writes",	{ TOR_INSERTS, 0xcd43ff04 } },
	{}
};

const struct iio_custom_unit iio_custom_skx_units[] = {
	{ "cha",	IIO_CUSTOM_NO_TYPE,	.events = skx_cha },
	{ "irp",	IIO_CUSTOM_NO_TYPE,	.events = irp, .is_per_stack = true },
	{ "imc",	IIO_CUSTOM_NO_TYPE,	.events = skx_imc },
	{ "upi",	IIO_CUSTOM_NO_TYPE,	.events = upi },
	{}
};

const struct iio_custom_unit iio_custom_icx_units[] = {
	{ "cha",	IIO_CUSTOM_NO_TYPE,	.events = cha },
	{ "irp",	IIO_CUSTOM_NO_TYPE,	.events = irp, .is_per_stack = true },
	{ "imc",	IIO_CUSTOM_NO_TYPE,	.events = icx_imc },
	{ "upi",	IIO_CUSTOM_NO_TYPE,	.events = upi },
	{}
};

const struct iio_custom_unit iio_custom_snr_units[] = {
	{ "cha",	IIO_CUSTOM_NO_TYPE,	.events = cha + REMOTE_EVENTS },
	{ "irp",	IIO_CUSTOM_NO_TYPE,	.events = irp, .is_per_stack = true },
	{ "imc",	IIO_CUSTOM_NO_TYPE,	.events = icx_imc },
	{}
};

static const struct iio_custom_unit_functions spr_upi_functions = {
	.device_id = 0x3241, .first_slot = 1, .function = 1, .box_control = 0x318,
};

static const struct iio_custom_unit_functions spr_m3upi_functions = {
	.device_id = 0x3246, .first_slot = 5, .function = 1, .box_control = 0xa0,
};

/* Some of these CPUs list their UPI boxes wrongly. */
const struct iio_custom_unit iio_custom_spr_units[] = {
	{ "cha",	0,	{ 0x11, 0x36 },	.events = cha },
	{ "irp",	2,			.events = irp, .is_per_stack = true },
	{ "m2pcie",	3,	{ 0x14, 0x23, 0x2d } },
	{ "pcu",	4,	{ 0x06 } },
	{ "imc",	6,			.events = spr_imc },
	{ "m2m",	7 },
	{ "upi",	IIO_CUSTOM_NO_TYPE,	.events = upi, .functions = &spr_upi_functions },
	{ "m3upi",	IIO_CUSTOM_NO_TYPE,	.functions = &spr_m3upi_functions },
	{ "mdf",	11 },
	{ "hbm",	14 },
	{}
};

/* The controls of the CXL units are further apart than the table can say. */
const struct iio_custom_unit iio_custom_gnr_units[] = {
	{ "cha",	0,	{ 0x11, 0x36 },	.events = cha },
	{ "irp",	2,			.events = irp, .is_per_stack = true },
	{ "pcu",	4 },
	{ "ubox",	5 },
	{ "imc",	6,			.events = gnr_imc },
	{ "upi",	8,			.events = upi },
	{ "cxlcm",	IIO_CUSTOM_NO_TYPE,	.events = gnr_cxlcm },
	{ "cxldp",	IIO_CUSTOM_NO_TYPE,	.events = gnr_cxldp },
	{ "b2hot",	15 },
	{ "b2cmi",	16 },
	{ "b2upi",	18 },
	{ "mdf_sbo",	20 },
	{}
};

const struct iio_custom_unit iio_custom_grr_units[] = {
	{ "cha",	0,	{ 0x11, 0x36 },	.events = cha + REMOTE_EVENTS },
	{ "irp",	2,			.events = irp, .is_per_stack = true },
	{ "pcu",	4 },
	{ "ubox",	5 },
	{ "imc",	6,			.events = gnr_imc },
	{ "b2cmi",	16 },
	{}
};
