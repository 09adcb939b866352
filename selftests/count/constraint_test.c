// SPDX-License-Identifier: GPL-2.0
/* Which counters may count which event, by Intel's event lists and the kernel's driver. */
#include "lib/test.h"

static const struct constraint {
	enum generation cpus;
	int event, umask;
	unsigned int counters;
} constraints[] = {
	{ ANY_XEON,		0x01, 0x00, 0xf },
	{ SKX,			0x02, 0x01, 0xf },
	{ ICX | SPR,		0x02, 0x01, 0x3 },
	{ ICX | SPR,		0x03, 0x01, 0x3 },
	{ ICX | GNR | GRR,	0x40, 0x01, 0xf },
	{ SPR,			0x40, 0x01, 0x1 },
	{ ANY_XEON,		0x41, 0x04, 0xf },
	{ SPR,			0x41, 0xc0, 0x1 },
	{ GNR | GRR,		0x41, 0xc0, 0xf },
	{ ANY_XEON,		0x83, 0x01, 0x3 },
	{ ICX | SPR,		0x83, 0x80, 0x3 },
	{ SKX | ICX | SPR,	0x84, 0x01, 0xf },
	{ GNR | GRR,		0x84, 0x01, 0x3 },
	{ ANY_XEON,		0x88, 0x01, 0xc },
	{ SKX,			0x95, 0x01, 0xc },
	{ ANY_XEON,		0xc0, 0x01, 0xc },
	{ SKX | ICX | SPR,	0xc1, 0x01, 0xf },
	{ GNR | GRR,		0xc1, 0x01, 0xc },
	{ ANY_XEON,		0xc5, 0x01, 0xc },
	{ SKX,			0xd4, 0x01, 0xc },
	{ ANY_XEON,		0xd5, 0x01, 0xc },
};

/* The thresholds differ, so the members cannot share a counter. */
static int open_member(struct event *group, int member, const struct constraint *constraint)
{
	char spec[128];

	snprintf(spec, sizeof(spec), "iio_custom/event=%#x,umask=%#x,thresh=%d/",
		 constraint->event, constraint->umask, member);
	if (member)
		return event_open_sibling(&group[member], group, "%s", spec);
	return event_open(group, EVENT_DISABLED, "%s", spec);
}

TEST(a_group_takes_the_allowed_counters_and_no_more)
{
	struct event group[IIO_COUNTERS + 1];
	struct lab_stack stack;

	for (const struct constraint *c = constraints;
	     c < constraints + ARRAY_SIZE(constraints); c++) {
		int members = __builtin_popcount(c->counters);

		if (!(c->cpus & cpu_generation()))
			continue;
		for (int i = 0; i < members; i++)
			ASSERT_EQ(0, open_member(group, i, c)) TH_LOG("event %#x", c->event);
		EXPECT_EQ(-EINVAL, open_member(group, members, c)) TH_LOG("event %#x", c->event);

		if (in_lab())
			event_enable(group);
		for (int i = 0; lab_get_stack(i, &stack); i++)
			EXPECT_EQ(c->counters, lab_counters_of(stack.socket, stack.box, c->event));

		for (int i = members; i >= 0; i--)
			event_close(&group[i]);
	}
}

TEST(earlier_events_make_room_for_a_constrained_one)
{
	static const char *const specs[] = {
		"event=0x41,umask=0x2", "event=0x41,umask=0x4", "ib_write", "ib_read",
	};
	struct event events[ARRAY_SIZE(specs)];
	struct lab_stack stack;

	if (!lab_get_stack(0, &stack))
		SKIP(return, "needs the lab");
	for (int i = 0; i < ARRAY_SIZE(specs); i++) {
		ASSERT_EQ(0, event_open(&events[i], 0, "iio_custom/%s/", specs[i]));
		lab_inject(lab_iio(stack.socket, stack.box, LAB_NONE, 0x41, 0x2), 100);
	}
	lab_inject(lab_iio(stack.socket, stack.box, 0, DATA_IN, MEM_READ), 7);

	EXPECT_EQ(0x3, lab_counters_of(stack.socket, stack.box, DATA_IN));
	EXPECT_EQ(400, event_read(&events[0]).value);
	EXPECT_EQ(7, event_read(&events[3]).value);
	for (int i = 0; i < ARRAY_SIZE(specs); i++)
		EXPECT_NEAR(1, count_share(event_read(&events[i])), 0);
}

int main(int argc, char **argv)
{
	require_module();
	return test_harness_run(argc, argv);
}
