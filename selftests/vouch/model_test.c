// SPDX-License-Identifier: GPL-2.0
/* The model is as strict as the tests of the module assume. Run with no driver on the boxes. */
#include <fcntl.h>
#include <unistd.h>

#include "lib/test.h"

#define ENABLE		(1ULL << 22)
#define PART(part)	(1ULL << (36 + (part)))
#define FC_MASK(mask)	((uint64_t)(mask) << 48)
#define INBOUND_WRITE	0x0183
#define GOOD		(INBOUND_WRITE | ENABLE | PART(2) | FC_MASK(7))

FIXTURE(box) {
	struct lab_stack stack;
	struct lab_event event;
	bool old_style;
	int msr;
};

FIXTURE_SETUP(box)
{
	if (!lab_get_stack(0, &self->stack))
		SKIP(return, "needs the lab");
	ASSERT_EQ(0, system("modprobe msr"));
	self->msr = open("/dev/cpu/0/msr", O_RDWR);
	ASSERT_LE(0, self->msr);
	self->event = lab_iio(0, self->stack.box, 2, 0x83, 0x01);
	self->old_style = self->stack.control_msr > self->stack.counter_msr;
}

FIXTURE_TEARDOWN(box)
{
	if (!lab_present())
		return;
	lab_quiet();
	lab_fault(0, 0);
	lab_poke(self->event, LAB_BOX_CONTROL, self->old_style ? 0x3 : 0x300);
}

static void write_msr(int fd, uint32_t msr, uint64_t value)
{
	if (pwrite(fd, &value, sizeof(value), msr) != sizeof(value))
		abort();
}

static uint64_t read_msr(int fd, uint32_t msr)
{
	uint64_t value;

	if (pread(fd, &value, sizeof(value), msr) != sizeof(value))
		abort();
	return value;
}

/* What a counter makes of 1000 events. */
static uint64_t counted(FIXTURE_DATA(box) * self, int counter, uint64_t control)
{
	uint64_t before = read_msr(self->msr, self->stack.counter_msr + counter);

	write_msr(self->msr, self->stack.control_msr + counter, control);
	lab_inject(self->event, 1000);
	return read_msr(self->msr, self->stack.counter_msr + counter) - before;
}

TEST_F(box, counts_only_what_is_set_up_right)
{
	EXPECT_EQ(1000, counted(self, 0, GOOD));
	EXPECT_EQ(1000, counted(self, 1, GOOD | PART(3) | 0x0400));
	EXPECT_EQ(self->old_style ? 0 : 1000, counted(self, 0, GOOD & ~ENABLE));
	EXPECT_EQ(0, counted(self, 2, GOOD));
	EXPECT_EQ(0, counted(self, 0, GOOD ^ PART(2)));
	EXPECT_EQ(0, counted(self, 0, GOOD ^ PART(2) ^ PART(3)));
	EXPECT_EQ(0, counted(self, 0, GOOD ^ FC_MASK(1)));
	EXPECT_EQ(0, counted(self, 0, GOOD ^ 0x0500));
	EXPECT_EQ(0, counted(self, 0, GOOD ^ 0x0007));
}

TEST_F(box, freezes)
{
	uint32_t global = self->old_style ? 0x700 : 0x2ff0;

	write_msr(self->msr, self->stack.box_msr, self->old_style ? 0x100 : 0x1);
	EXPECT_EQ(0, counted(self, 0, GOOD));
	write_msr(self->msr, self->stack.box_msr, 0);
	write_msr(self->msr, global, self->old_style ? 1ULL << 63 : 1);
	EXPECT_EQ(0, counted(self, 0, GOOD));
	write_msr(self->msr, global, self->old_style ? 1ULL << 61 : 0);
	EXPECT_EQ(1000, counted(self, 0, GOOD));
}

TEST_F(box, can_hide_its_freeze)
{
	uint64_t freeze = self->old_style ? 0x100 : 0x1;

	write_msr(self->msr, self->stack.box_msr, freeze);
	EXPECT_EQ(freeze, read_msr(self->msr, self->stack.box_msr));
	lab_fault(0, LAB_FAULT_FREEZE_HIDDEN);
	EXPECT_EQ(0, read_msr(self->msr, self->stack.box_msr));
	EXPECT_EQ(0, counted(self, 0, GOOD));
}

TEST_F(box, wraps_at_48_bits)
{
	lab_poke(self->event, LAB_COUNTER, (1ULL << 48) - 1);
	counted(self, 0, GOOD);
	EXPECT_EQ(999, read_msr(self->msr, self->stack.counter_msr));
}

TEST_F(box, traffic_follows_guest_time)
{
	uint64_t total = lab_total(self->event), times[4], count;

	lab_poke(self->event, LAB_CONTROL, GOOD);
	times[0] = lab_now();
	lab_bursts(self->event, 4000000000, 1000, 3000);
	times[1] = lab_now();
	usleep(50000);
	times[2] = lab_now();
	lab_quiet();
	times[3] = lab_now();

	/* One count a nanosecond on average, and at most one burst ahead. */
	count = read_msr(self->msr, self->stack.counter_msr);
	EXPECT_GE(count, times[2] - times[1]);
	EXPECT_LE(count, times[3] - times[0] + 4000);
	EXPECT_EQ(count, lab_total(self->event) - total);
}

TEST_F(box, tallies_accesses)
{
	uint64_t before[LAB_TALLIES], wanted[LAB_TALLIES] = {
		[LAB_UNCORE_READS] = 2, [LAB_IIO_READS] = 2, [LAB_IIO_COUNTER_READS] = 2,
		[LAB_UNCORE_WRITES] = 2, [LAB_IIO_WRITES] = 1, [LAB_IIO_CONTROL_WRITES] = 1,
		[LAB_IIO_RESERVED_WRITES] = 1,
	};

	for (int i = 0; i < LAB_INSTRUCTIONS; i++)
		before[i] = lab_tally(i, 0);
	counted(self, 0, GOOD | 1ULL << 20);
	write_msr(self->msr, 0x701, 0);
	lab_peek(self->event, LAB_COUNTER);
	for (int i = 0; i < LAB_INSTRUCTIONS; i++)
		EXPECT_EQ(wanted[i], lab_tally(i, 0) - before[i]);
}

TEST_F(box, counts_instructions)
{
	uint64_t before = lab_tally(LAB_INSTRUCTIONS, LAB_ALL);
	unsigned int turns = 10000000;

	asm volatile("1: dec %0; jnz 1b" : "+r" (turns));
	EXPECT_NEAR(20000000, lab_tally(LAB_INSTRUCTIONS, LAB_ALL) - before, 2);
}

/* Old-style CPUs have every box; on the others, the first gap in the ids is tried. */
TEST_F(box, only_boxes_that_exist_answer)
{
	int gap = __builtin_ctzll(~lab_boxes(0, LAB_IIO));
	uint64_t value;

	EXPECT_EQ(sizeof(value), pread(self->msr, &value, sizeof(value), self->stack.box_msr));
	if (!self->old_style)
		EXPECT_EQ(-1, pread(self->msr, &value, sizeof(value),
				    self->stack.box_msr + 0x10 * gap));
}

static uint64_t flags_after_cmpxchg16b(__int128 *target)
{
	uint64_t flags, low = 0, high = 0, sum = 1;

	/* POPF leaves QEMU's record of the last operation stale for the ADD. */
	asm volatile("lea -128(%%rsp), %%rsp; pushf; popf\n"
		     "add $0x12340000, %[sum]; cmpxchg16b %[target]\n"
		     "pushf; pop %[flags]; lea 128(%%rsp), %%rsp"
		     : [flags] "=r" (flags), [target] "+m" (*target), [sum] "+r" (sum),
		       "+a" (low), "+d" (high)
		     : "b" (7), "c" (0)
		     : "cc");
	return flags;
}

/* The first write to the page also faults, which must restart the instruction. */
TEST(cmpxchg16b_leaves_no_operand_in_the_flags)
{
	static __int128 page[256] __attribute__((aligned(4096)));

	EXPECT_EQ(0, flags_after_cmpxchg16b(page) >> 16);
	EXPECT_EQ(7, (uint64_t)page[0]);
	EXPECT_EQ(0, flags_after_cmpxchg16b(page) >> 16);
}

TEST_HARNESS_MAIN
