// SPDX-License-Identifier: GPL-2.0
/* Turns do not lock onto periodic traffic. */
#include "lib/steady.h"

#define FIRST_PERIOD_MS	2
#define LAST_PERIOD_MS	100
#define PERIODS		(LAST_PERIOD_MS - FIRST_PERIOD_MS + 1)
#define RUN_MS		10000
/* Each burst lasts a sixth of its period. */
#define DUTY		6
#define BURST_RATE	600000000

static struct watch watches[PERIODS + FLOW_PARTS];

/* Every @rivals periods in a row compete for one pair of counters. */
static struct lab_event flow_for(int n, int rivals)
{
	struct lab_stack stack;
	int pair = n / rivals;

	if (!lab_get_stack(pair / 2, &stack))
		return (struct lab_event){ .box = LAB_NONE };
	return flow_of(stack.socket, stack.box, n % rivals, pair % 2 ? OUT_WRITE : IN_WRITE);
}

/* Judges as many periods from @first on as the machine has room for, and returns how many. */
static int judge_periods(struct __test_metadata *_metadata, int first, int rivals, double *errors)
{
	int wanted = LAST_PERIOD_MS - first + 1, n = 0;
	struct count before[ARRAY_SIZE(watches)];
	__u64 moved[ARRAY_SIZE(watches)];

	lab_quiet();
	for (; (n < wanted || n % rivals) && flow_for(n, rivals).box != LAB_NONE; n++) {
		__u64 period = (first + n) * MSEC;

		lab_bursts(flow_for(n, rivals), BURST_RATE, period / DUTY, period - period / DUTY);
		watch_open(&watches[n], 0, flow_for(n, rivals));
	}
	for (int i = 0; i < n; i++) {
		before[i] = event_read(&watches[i].event);
		moved[i] = lab_total(watches[i].flow);
	}
	sleep_ms(RUN_MS);
	for (int i = 0; i < n && i < wanted; i++) {
		struct count count = count_since(before[i], event_read(&watches[i].event));
		double truth = lab_total(watches[i].flow) - moved[i];

		EXPECT_NEAR(2.0 / rivals, count_share(count), 5);
		EXPECT_NEAR(truth, count_estimate(count), 10) TH_LOG("every %d ms", first + i);
		errors[i] = 100 * (count_estimate(count) / truth - 1);
	}
	for (int i = 0; i < n; i++)
		event_close(&watches[i].event);
	return n;
}

static void expect_fair_estimates(struct __test_metadata *_metadata, int rivals)
{
	double errors[PERIODS], sum = 0;
	int worst = 0;

	for (int done = 0; done < PERIODS;)
		done += judge_periods(_metadata, FIRST_PERIOD_MS + done, rivals, errors + done);
	for (int i = 0; i < PERIODS; i++) {
		sum += errors[i];
		if (__builtin_fabs(errors[i]) > __builtin_fabs(errors[worst]))
			worst = i;
	}
	TH_LOG("mean error %+.2f%%; the largest is %+.2f%%, every %d ms", sum / PERIODS,
	       errors[worst], FIRST_PERIOD_MS + worst);
	EXPECT_TRUE(__builtin_fabs(sum / PERIODS) < 1);
}

TEST_F(steady, bursts_of_every_period_are_estimated_well_at_two_thirds)
{
	expect_fair_estimates(_metadata, 3);
}

TEST_F(steady, bursts_of_every_period_are_estimated_well_at_a_half)
{
	expect_fair_estimates(_metadata, 4);
}

TEST_HARNESS_MAIN
