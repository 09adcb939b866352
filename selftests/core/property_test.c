// SPDX-License-Identifier: GPL-2.0
/*
 * The module's counters/ and sched/, driven at random through perf's callbacks.
 * The traffic is steady, so every count must be its rate times the running time.
 */
#include "kselftest_harness.h"

#include "fits.h"
#include "machine.h"
#include "perf_core.h"

#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 300

#define SEEDS		500
#define STEPS		2000
#define STEPS_TO_REST	250
#define USERS		7
#define MEMBERS		4
/* Long enough for idle groups to doze */
#define LULL_NS		(1500 * NSEC_PER_MSEC)
#define REST_NS		(200 * NSEC_PER_MSEC)
/* A poll to notice an overwrite, the quiet time, and another poll */
#define RECOVERY_NS	(4200 * NSEC_PER_MSEC)
/* The scheduler's clock runs a nanosecond ahead for each change that takes no time. */
#define SLACK_NS	2000

struct member {
	struct perf_event *event[CPUS];		/* NULL where it is not open */
	struct core_times last[CPUS];
	u64 last_count[CPUS];
};

/* One perf group, opened on one die or on all, as a program would */
struct user {
	struct task_struct process;
	struct member members[MEMBERS];
	bool whole;				/* it reads with PERF_FORMAT_GROUP */
	bool upset;				/* a stretch of it may have been spoiled */
};

/* The settings that are wanted on each box of a die, as masks */
struct demand {
	unsigned int settings[BOXES];
};

static struct user users[USERS];
static enum machine_kind kind;
static bool with_software, with_idle_box, overwritten;
static int seed, step;
static struct {
	long waits, refusals, totals, dozes;
} seen;

#define for_each_member(user, each) \
	for (struct member *each = (user)->members; each < (user)->members + MEMBERS; each++)

#define for_each_die(member, die) \
	for (int die = 0; die < CPUS; die++) \
		if ((member)->event[die])

#define require(condition, ...) \
	((condition) ? (void)0 : (printf("# seed %d, step %d: ", seed, step), \
				  printf(__VA_ARGS__), printf("\n"), fflush(stdout), _exit(1)))

static bool one_in(int n)
{
	return random() % n == 0;
}

static bool covers(const struct perf_event_attr *attr, int die, int box)
{
	return attr->type != PERF_TYPE_SOFTWARE && attr->config1 & BIT(box) &&
	       ((int)attr->config2 < 0 || attr->config2 == die);
}

static u64 rate_of(const struct perf_event *event)
{
	u64 rate = 0;

	for (int box = 0; box < BOXES; box++)
		if (covers(&event->attr, event->cpu, box))
			rate += machine_rate(event->cpu, box, event->attr.config);
	return rate;
}

static bool needs_a_box(const struct perf_event *event)
{
	for (int box = 0; box < BOXES; box++)
		if (covers(&event->attr, event->cpu, box))
			return true;
	return false;
}

static void demand_event(struct demand *demand, const struct perf_event_attr *attr, int die)
{
	for (int box = 0; box < BOXES; box++)
		demand->settings[box] |= covers(attr, die, box) << attr->config;
}

static void demand_group(struct demand *demand, struct perf_event *leader, bool disabled_too)
{
	struct perf_event *sibling;

	demand_event(demand, &leader->attr, leader->cpu);
	for_each_sibling_event(sibling, leader)
		if (disabled_too || sibling->state >= PERF_EVENT_STATE_INACTIVE)
			demand_event(demand, &sibling->attr, leader->cpu);
}

static bool fits(const struct demand *demand, int die, unsigned int boxes, bool beside_residents)
{
	for (int box = 0; box < BOXES; box++) {
		u8 allowed[SETTINGS];
		int count = 0;

		for (int setting = 0; boxes & BIT(box) && setting < SETTINGS; setting++)
			if (demand->settings[box] & BIT(setting))
				allowed[count++] = machine_allowed(setting);
		if (!any_way_fits(allowed, count, beside_residents * machine_residents(die, box)))
			return false;
	}
	return true;
}

static int expected_refusal(const struct perf_event_attr *attr, int die, struct perf_event *leader)
{
	unsigned int boxes = (int)attr->config2 == !die ? 0 : attr->config1;
	struct demand demand = {};

	if (leader)
		demand_group(&demand, leader, true);
	demand_event(&demand, attr, die);
	if (!fits(&demand, die, boxes, false))
		return -EINVAL;
	return (int)attr->config2 < 0 && !machine_pmu.dies[die]->parked &&
	       !fits(&demand, die, boxes, true) ? -EBUSY : 0;
}

static void close_member(struct member *member)
{
	for_each_die(member, die)
		core_close(member->event[die]);
	*member = (struct member){};
}

static void open_member(struct user *user, struct member *member, unsigned int dies)
{
	bool leads = member == user->members;
	int only_die = one_in(3) ? random() % CPUS : -1;
	unsigned int boxes = only_die < 0 ? 1 + random() % (BIT(BOXES) - 1) : BIT(random() % BOXES);
	struct perf_event_attr attr = machine_event(random() % SETTINGS, boxes, only_die);

	if (with_software && one_in(5))
		attr = (struct perf_event_attr){ .type = PERF_TYPE_SOFTWARE };
	else if (with_idle_box && !one_in(4))
		attr = machine_event(random() % 3, BIT(0), 0);
	attr.disabled = leads;
	attr.pinned = leads && one_in(10);
	attr.read_format = user->whole ? PERF_FORMAT_GROUP : 0;

	current = &user->process;
	current->group_leader = current;
	for (int die = 0; die < CPUS; die++) {
		struct perf_event *leader = leads ? NULL : user->members->event[die], *event;
		int wanted = expected_refusal(&attr, die, leader), got;

		if (!(dies & BIT(die)) || !(leads || leader))
			continue;
		event = core_open(&attr, die, leader);
		got = IS_ERR(event) ? PTR_ERR(event) : 0;
		require(got == wanted, "an open gave %d, not %d", got, wanted);
		if (got) {
			seen.refusals += got == -EBUSY;
			close_member(member);
			return;
		}
		member->event[die] = event;
	}
}

static void toggle_member(struct member *member, bool on)
{
	for_each_die(member, die)
		(on ? core_enable : core_disable)(member->event[die]);
}

static void replace_user(struct user *user)
{
	unsigned int dies = one_in(3) ? BIT(random() % CPUS) : ~0U;
	int size = one_in(2) ? 1 : 1 + random() % MEMBERS;

	for_each_member(user, member)
		close_member(member);
	*user = (struct user){ .whole = one_in(2), .upset = overwritten };
	for (int i = 0; i < size; i++)
		open_member(user, &user->members[i], dies);
	toggle_member(user->members, true);
}

/* Reads the event, and returns what has changed since the last time. */
static struct core_times judge_read(struct user *user, struct member *member, int die, u64 *gained)
{
	struct perf_event *event = member->event[die];
	struct core_times now = core_read(event), last = member->last[die];
	double rate = is_software_event(event) ? 1 : rate_of(event);

	require(now.running <= now.enabled, "ran for %lu of %lu ns", now.running, now.enabled);
	require(event->count >= member->last_count[die], "a count went backwards");

	/* An orphan's reader gets its own times in place of its leader's. */
	if (!user->whole || user->members->event[die])
		require(now.running >= last.running || !now.enabled, "a time went backwards");
	if (!is_software_event(event) || !(user->upset || overwritten))
		require(fabs(event->count - rate * now.running) <= rate * SLACK_NS,
			"counted %lu in %lu ns at a rate of %.0f", event->count, now.running, rate);

	*gained = event->count - member->last_count[die];
	member->last_count[die] = event->count;
	member->last[die] = now;
	return (struct core_times){ now.enabled - last.enabled, now.running - last.running };
}

static void read_member(struct user *user, struct member *member)
{
	u64 gained;

	for_each_die(member, die)
		judge_read(user, member, die, &gained);
}

static void upset_all(void)
{
	for (int i = 0; i < USERS; i++)
		users[i].upset = true;
	overwritten = true;
}

static void take_step(void)
{
	struct user *user = &users[random() % USERS];
	struct member *member = &user->members[random() % MEMBERS];
	int choice = random() % 100, die = random() % CPUS;

	if (choice < 8) {
		replace_user(user);
	} else if (choice < 18) {
		toggle_member(user->members, !one_in(3));
	} else if (choice < 20) {
		close_member(member);
	} else if (choice < 26 && !user->whole) {
		toggle_member(member, one_in(2));
	} else if (choice < 28 && !user->whole && member != user->members) {
		close_member(member);
		open_member(user, member, ~0U);
	} else if (one_in(600) && kind != UNIT) {
		machine_reset_box(die, random() % BOXES);
		upset_all();
	} else if (one_in(600) || machine_pmu.dies[die]->parked) {
		machine_park(die, !machine_pmu.dies[die]->parked);
		upset_all();
	} else {
		read_member(user, one_in(2) ? user->members : member);
	}
	machine_wait(1000 + random() % (one_in(4) ? 3 * NSEC_PER_MSEC : 50 * NSEC_PER_USEC));
}

static bool is_enabled(const struct perf_event *event)
{
	return event->state >= PERF_EVENT_STATE_INACTIVE &&
	       event->group_leader->state >= PERF_EVENT_STATE_INACTIVE;
}

/* Whether @event's group fits beside the pinned groups of its die, or beside all of them */
static bool has_room(struct perf_event *event, bool beside_all)
{
	struct perf_event_context *ctx = event->ctx;
	struct perf_event *leader;
	struct demand demand = {};

	if (!is_enabled(event))
		return event->group_leader->state != PERF_EVENT_STATE_ERROR;
	demand_group(&demand, event->group_leader, false);
	list_for_each_entry(leader, &ctx->pinned, group_node)
		if (is_enabled(leader))
			demand_group(&demand, leader, false);
	list_for_each_entry(leader, &ctx->flexible, group_node)
		if (is_enabled(leader) && beside_all)
			demand_group(&demand, leader, false);
	return fits(&demand, event->cpu, ~0U, true);
}

static bool all_dies_have_room(struct member *member, bool beside_all)
{
	bool room = true;

	for_each_die(member, die)
		room &= has_room(member->event[die], beside_all);
	return room;
}

/* As perf 6.1 does it: add up the dies, then scale. */
static void judge_total(struct core_times sum, u64 count, u64 rate)
{
	double estimate = (double)count * sum.enabled / sum.running, truth = rate * REST_NS;

	require(!sum.running || fabs(estimate / truth - 1) < 0.001,
		"a total of %.0f was estimated as %.0f", truth, estimate);
	seen.totals += sum.running && sum.running < sum.enabled;
}

static void judge_rest(struct user *user, struct member *member)
{
	struct core_times sum = {};
	u64 count = 0, rate = 0;
	int dies = 0;

	for_each_die(member, die) {
		struct perf_event *event = member->event[die];
		u64 gained;
		struct core_times times = judge_read(user, member, die, &gained);

		if (!is_enabled(event) || !needs_a_box(event))
			continue;
		seen.waits += times.running < times.enabled;
		if (all_dies_have_room(member, false))
			require(times.running, "an event that has room starves");
		if (all_dies_have_room(member, true))
			require(times.running + SLACK_NS >= REST_NS, "an event waits for nothing");
		sum.enabled += times.enabled;
		sum.running += times.running;
		count += gained;
		rate += rate_of(event);
		dies++;
	}
	if (dies == CPUS && rate && !with_software)
		judge_total(sum, count, rate);
}

/* With nothing changing, everybody gets a turn. */
static void rest(void)
{
	struct perf_event_attr nudge = { .type = PERF_TYPE_SOFTWARE };

	/* The core adds the orphans of a leader that was not running only at the next change. */
	for (int die = 0; die < CPUS; die++) {
		machine_park(die, false);
		core_close(core_open(&nudge, die, NULL));
	}
	machine_wait(overwritten ? RECOVERY_NS : with_idle_box ? LULL_NS : REST_NS / 8);
	seen.dozes += !!machine_pmu.dies[0]->sched->dozing;
	overwritten = false;

	for (struct user *user = users; user < users + USERS; user++)
		for_each_member(user, member)
			read_member(user, member);
	machine_wait(REST_NS);
	for (struct user *user = users; user < users + USERS; user++)
		for_each_member(user, member)
			judge_rest(user, member);
}

static void run_seed(void)
{
	srandom(seed);
	kind = seed % MACHINE_KINDS;
	with_software = one_in(2);
	with_idle_box = one_in(4);
	machine_boot(kind, one_in(2), with_idle_box);
	for (int i = 0; i < CPUS * BOXES; i++)
		if (one_in(5))
			machine_add_resident(i / BOXES, i % BOXES, random() % COUNTERS);

	for (step = 1; step <= STEPS; step++) {
		take_step();
		if (step % STEPS_TO_REST == 0)
			rest();
	}

	for (struct user *user = users; user < users + USERS; user++)
		for_each_member(user, member)
			close_member(member);
	machine_wait(2 * NSEC_PER_SEC);
	require(machine_is_idle(), "something is left when all is closed");
	machine_shut_down();
}

TEST(counts_and_times_are_true_and_nobody_starves)
{
	for (seed = 1; seed <= SEEDS; seed++)
		run_seed();

	TH_LOG("%d operations; at rest %ld waits and %ld partial totals; %ld opens without room",
	       SEEDS * STEPS, seen.waits, seen.totals, seen.refusals);
	EXPECT_GT(seen.dozes, SEEDS / 20);
	EXPECT_GT(seen.waits, SEEDS);
	EXPECT_GT(seen.totals, SEEDS);
	EXPECT_GT(seen.refusals, SEEDS);
}

TEST_HARNESS_MAIN
