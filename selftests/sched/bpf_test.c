// SPDX-License-Identifier: GPL-2.0
/* A BPF program that reads our event from inside the module's own MSR writes */
#include <linux/bpf.h>
#include <sys/syscall.h>

#include "lib/steady.h"

#define INSTRUCTION(operation, to, from, offset, value) \
	{ .code = (operation), .dst_reg = (to), .src_reg = (from), .off = (offset), .imm = (value) }

/* What the program leaves in its array */
struct seen {
	__u64 count, reads;
};

static int bpf(int command, union bpf_attr attr)
{
	return syscall(SYS_bpf, command, &attr, sizeof(attr));
}

static int create_map(int type, int value_size)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.map_type = type;
	attr.key_size = sizeof(int);
	attr.value_size = value_size;
	attr.max_entries = 1;
	return bpf(BPF_MAP_CREATE, attr);
}

static int access_map(int command, int map, void *value)
{
	static const int first;
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.map_fd = map;
	attr.key = (uintptr_t)&first;
	attr.value = (uintptr_t)value;
	return bpf(command, attr);
}

/* On any other CPU the helper fails and clears its buffer, so that is on the stack. */
static int load_reader(int events, int results)
{
	const struct bpf_insn program[] = {
		INSTRUCTION(BPF_LD | BPF_DW | BPF_IMM, 1, BPF_PSEUDO_MAP_FD, 0, events), {},
		INSTRUCTION(BPF_ALU64 | BPF_MOV | BPF_K, 2, 0, 0, 0),
		INSTRUCTION(BPF_ALU64 | BPF_MOV | BPF_X, 3, 10, 0, 0),
		INSTRUCTION(BPF_ALU64 | BPF_ADD | BPF_K, 3, 0, 0, -24),
		INSTRUCTION(BPF_ALU64 | BPF_MOV | BPF_K, 4, 0, 0, 24),
		INSTRUCTION(BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_perf_event_read_value),
		INSTRUCTION(BPF_JMP | BPF_JNE | BPF_K, 0, 0, 7, 0),
		INSTRUCTION(BPF_LD | BPF_DW | BPF_IMM, 1, BPF_PSEUDO_MAP_VALUE, 0, results), {},
		INSTRUCTION(BPF_LDX | BPF_MEM | BPF_DW, 2, 10, -24, 0),
		INSTRUCTION(BPF_STX | BPF_MEM | BPF_DW, 1, 2, offsetof(struct seen, count), 0),
		INSTRUCTION(BPF_LDX | BPF_MEM | BPF_DW, 2, 1, offsetof(struct seen, reads), 0),
		INSTRUCTION(BPF_ALU64 | BPF_ADD | BPF_K, 2, 0, 0, 1),
		INSTRUCTION(BPF_STX | BPF_MEM | BPF_DW, 1, 2, offsetof(struct seen, reads), 0),
		INSTRUCTION(BPF_ALU64 | BPF_MOV | BPF_K, 0, 0, 0, 0),
		INSTRUCTION(BPF_JMP | BPF_EXIT, 0, 0, 0, 0),
	};
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.prog_type = BPF_PROG_TYPE_RAW_TRACEPOINT;
	attr.insns = (uintptr_t)program;
	attr.insn_cnt = ARRAY_SIZE(program);
	attr.license = (uintptr_t)"GPL";
	return bpf(BPF_PROG_LOAD, attr);
}

static int attach(int program, const char *tracepoint)
{
	union bpf_attr attr;

	memset(&attr, 0, sizeof(attr));
	attr.raw_tracepoint.name = (uintptr_t)tracepoint;
	attr.raw_tracepoint.prog_fd = program;
	return bpf(BPF_RAW_TRACEPOINT_OPEN, attr);
}

TEST_F(steady, reads_from_inside_a_change_of_turn_disturb_no_count)
{
	int events = create_map(BPF_MAP_TYPE_PERF_EVENT_ARRAY, sizeof(int));
	int results = create_map(BPF_MAP_TYPE_ARRAY, sizeof(struct seen));
	struct watch pinned, crowd[FLOW_PARTS];
	struct seen seen;
	__u64 last_read;

	watch_open(&pinned, EVENT_PINNED, FLOW(0, IN_READ));
	for (int part = 0; part < FLOW_PARTS; part++)
		watch_open(&crowd[part], 0, FLOW(part, IN_WRITE));
	ASSERT_EQ(0, access_map(BPF_MAP_UPDATE_ELEM, events, &pinned.event.fds[0].fd));
	ASSERT_GE(attach(load_reader(events, results), "write_msr"), 0);
	sleep_ms(900);
	last_read = event_read(&pinned.event).value;
	sleep_ms(100);

	ASSERT_EQ(0, access_map(BPF_MAP_LOOKUP_ELEM, results, &seen));
	EXPECT_GT(seen.reads, 200);
	/* In the middle of a change, the module can only repeat the last count. */
	EXPECT_GE(seen.count, last_read);
	EXPECT_LE(seen.count, event_read(&pinned.event).value);
	EXPECT_TRUE(watch_ran(&pinned, 100, 100));
	for (int part = 0; part < FLOW_PARTS; part++)
		EXPECT_TRUE(watch_ran(&crowd[part], 23, 27));

	/* A map lets go of its event only after a grace period, and the next test would see it. */
	EXPECT_EQ(0, access_map(BPF_MAP_DELETE_ELEM, events, NULL));
	sleep_ms(1000);
}

TEST_HARNESS_MAIN
