// SPDX-License-Identifier: GPL-2.0
/* The module's sched.c and assign.c, built as a program and judged by brute force */
#include <linux/bitops.h>

#include "kselftest_harness.h"

#include "../../module/sched/queue.h"

#define COUNTERS	IIO_CUSTOM_IIO_COUNTERS
#define BOXES		4		/* two dies' worth: the last two are stand-ins */
#define LOCAL_BOXES	2
#define SETTINGS	9
#define UNITS		10
#define MEMBERS		3
#define SEEDS		200
#define STEPS		500

struct unit {
	struct iio_custom_request *members[MEMBERS];
	int size;
	u64 last_ran;
	bool kept;			/* its place was not at stake in this step */
};

static const u8 allowed_for[SETTINGS] = { 0x3, 0x3, 0x3, 0xc, 0xc, 0xc, 0xf, 0xf, 0x1 };

static struct iio_custom_sched sched;
static struct iio_custom_box boxes[BOXES];
static struct iio_custom_counter counters[BOXES][IIO_CUSTOM_IIO_COUNTER_OBJECTS];
static u8 held_by_others[BOXES];
static struct unit units[UNITS];

#define for_each_unit() for (struct unit *unit = units; unit < units + UNITS; unit++)

unsigned int __sw_hweight8(unsigned int bits)
{
	return __builtin_popcount(bits);
}

/* Tries every way to give each of @count events a counter outside @used. */
static bool any_way_fits(const u8 *allowed, int count, u8 used)
{
	for (int counter = 0; count && counter < COUNTERS; counter++)
		if (allowed[0] & ~used & BIT(counter) &&
		    any_way_fits(allowed + 1, count - 1, used | BIT(counter)))
			return true;
	return !count;
}

static bool is_valid(const u8 *allowed, const int *index, int count)
{
	u8 used = 0;

	for (int i = 0; i < count; i++) {
		if (index[i] < 0 || !(allowed[i] & ~used & BIT(index[i])))
			return false;
		used |= BIT(index[i]);
	}
	return true;
}

TEST(counters_are_found_whenever_any_way_exists)
{
	srandom(1);
	for (int n = 0; n < COUNTERS << 16; n++) {
		int count = 1 + (n >> 16), before[COUNTERS], index[COUNTERS];
		u8 allowed[COUNTERS];
		bool found;

		for (int i = 0; i < COUNTERS; i++) {
			allowed[i] = n >> 4 * i & 0xf;
			before[i] = random() % (COUNTERS + 1) - 1;
			index[i] = before[i];
		}
		found = iio_custom_assign(allowed, index, count);
		ASSERT_EQ(any_way_fits(allowed, count, 0), found) TH_LOG("case %#x", n);
		ASSERT_EQ(found, is_valid(allowed, index, count)) TH_LOG("case %#x", n);
		if (is_valid(allowed, before, count))
			ASSERT_EQ(0, memcmp(before, index, sizeof(index)));
	}
}

/* In place of box.c and account.c: hardware on which other users hold some counters */
bool iio_custom_box_start(struct iio_custom_box *box, u64 now)
{
	struct iio_custom_counter *wanted[COUNTERS];
	int index[COUNTERS], count;
	u8 allowed[COUNTERS];

	box->refused_at = now;
	box->refused = held_by_others[box - boxes];
	count = iio_custom_box_wanted(box, now, wanted, allowed, index);
	if (!iio_custom_assign(allowed, index, count))
		return false;
	for (int i = 0; i < IIO_CUSTOM_IIO_COUNTER_OBJECTS; i++)
		box->counters[i]->running = box->counters[i]->users;
	while (count--)
		wanted[count]->index = index[count];
	return true;
}

void iio_custom_box_restore(struct iio_custom_box *box, u64 now)
{
}

void iio_custom_settle(struct iio_custom_request *unit)
{
}

void iio_custom_begin_counting(struct iio_custom_request *unit)
{
}

static struct iio_custom_request *head_of(const struct unit *unit)
{
	return unit->members[0]->head;
}

static bool is_placed(const struct unit *unit)
{
	return unit->size && head_of(unit)->placed;
}

/* Whether the units in @set, a mask, can all be on the hardware at once */
static bool all_fit(unsigned int set)
{
	for (int box = 0; box < BOXES; box++) {
		unsigned int settings = 0, count = 0;
		u8 allowed[SETTINGS];

		for_each_unit() {
			for (int i = 0; set & BIT(unit - units) && i < unit->size; i++) {
				const struct iio_custom_request *member = unit->members[i];

				for (int link = 0; link < member->nr_links; link++)
					if (member->links[link].box == &boxes[box])
						settings |= BIT(member->setting.config);
			}
		}
		for (; settings; settings &= settings - 1)
			allowed[count++] = allowed_for[__ffs(settings)];
		if (!any_way_fits(allowed, count, held_by_others[box]))
			return false;
	}
	return true;
}

static void reset_machine(void)
{
	memset(&sched, 0, sizeof(sched));
	memset(counters, 0, sizeof(counters));
	iio_custom_sched_init(&sched);
	for (int i = 0; i < BOXES; i++) {
		boxes[i] = (struct iio_custom_box){ .id = i % LOCAL_BOXES, .die = i / LOCAL_BOXES };
		for (int n = 0; n < IIO_CUSTOM_IIO_COUNTER_OBJECTS; n++)
			boxes[i].counters[n] = &counters[i][n];
		held_by_others[i] = i < LOCAL_BOXES && random() % 4 == 0 ? BIT(random() % 4) : 0;
	}
}

static void add_member(struct unit *unit)
{
	struct iio_custom_request *request = calloc(1, sizeof(*request) +
						       BOXES * sizeof(request->links[0]));
	int setting = random() % SETTINGS;

	request->setting.config = setting;
	request->setting.allowed = allowed_for[setting];
	request->only_die = random() % 3 - 1;
	request->boxes = 1 + random() % (BIT(LOCAL_BOXES) - 1);
	for (struct iio_custom_box *box = boxes; box < boxes + BOXES; box++) {
		if (!(request->boxes & BIT(box->id)) || request->only_die == !box->die)
			continue;
		request->links[request->nr_links++].box = box;
		request->nr_local += !box->die;
	}
	request->real = request->nr_local;
	request->spans = request->only_die < 0;
	request->strict = unit->size ? head_of(unit)->strict : random() % 12 == 0;

	iio_custom_sched_join(&sched, request, unit->size ? head_of(unit) : NULL);
	if (!unit->size)
		unit->last_ran = sched.now;
	unit->members[unit->size++] = request;
}

static void remove_member(struct unit *unit, int i)
{
	iio_custom_sched_remove(unit->members[i]);
	free(unit->members[i]);
	unit->members[i] = unit->members[--unit->size];
}

/* One change or one turn, followed by a pass, as in die.c */
static void step(void)
{
	struct unit *chosen = &units[random() % UNITS];
	int choice = random() % 10;

	sched.now++;
	for_each_unit()
		if (is_placed(unit))
			unit->last_ran = sched.now;

	if (choice < 2 && chosen->size < MEMBERS)
		add_member(chosen);
	else if (choice < 5 && chosen->size)
		remove_member(chosen, random() % chosen->size);
	else
		iio_custom_sched_take_off(&sched.flexible, sched.contended);

	for_each_unit()
		unit->kept = is_placed(unit);
	iio_custom_sched_fill(&sched, ~0U);
	for (int box = 0; box < BOXES; box++)
		for (int i = 0; i < IIO_CUSTOM_IIO_COUNTER_OBJECTS; i++)
			counters[box][i].running &= !!counters[box][i].users;
}

static bool goes_before(const struct unit *placed, const struct unit *waiting)
{
	if (placed->kept)
		return true;
	if (head_of(placed)->strict != head_of(waiting)->strict)
		return head_of(placed)->strict;
	return placed->last_ran <= waiting->last_ran;
}

/* These return what is wrong, or NULL. */
static const char *judge_counters(const struct iio_custom_request *member, unsigned int *users)
{
	for (int link = 0; link < member->nr_links; link++) {
		const struct iio_custom_counter *counter = member->links[link].counter;
		bool local = link < member->nr_local;

		if (member->head->placed != !!counter)
			return "a unit is placed in part";
		if (counter && (counter->setting.config != member->setting.config ||
				counter->running != local))
			return "a counter does not count its event";
		*users += !!counter;
	}
	return NULL;
}

static const char *judge_wait(const struct unit *waiting)
{
	unsigned int ahead = 0;

	for_each_unit()
		ahead |= (is_placed(unit) && goes_before(unit, waiting)) << (unit - units);
	if (all_fit(ahead | BIT(waiting - units)))
		return "a unit waits although it fits beside all that go before it";
	for (int i = 0; i < waiting->size; i++)
		if (waiting->members[i]->nr_local && waiting->members[i]->boxes & ~sched.contended)
			return "a unit waits on a box that takes no turns";
	return NULL;
}

static const char *judge(long *all_waits)
{
	unsigned int placed = 0, users = 0, waits = 0;
	const char *fault = NULL;

	for_each_unit() {
		placed |= is_placed(unit) << (unit - units);
		for (int i = 0; i < unit->size; i++)
			fault = fault ?: judge_counters(unit->members[i], &users);
		if (unit->size && !is_placed(unit)) {
			fault = fault ?: judge_wait(unit);
			waits++;
		}
	}
	for (int box = 0; box < BOXES; box++)
		for (int i = 0; i < IIO_CUSTOM_IIO_COUNTER_OBJECTS; i++)
			users -= counters[box][i].users;
	*all_waits += waits;

	if (fault)
		return fault;
	if (users)
		return "a counter has users that do not exist";
	if (!all_fit(placed))
		return "more is placed than fits";
	return sched.contended && !waits ? "turns are taken although nothing waits" : NULL;
}

TEST(the_longest_waiting_units_that_fit_are_placed)
{
	long waits = 0;

	for (int seed = 1; seed <= SEEDS; seed++) {
		srandom(seed);
		reset_machine();
		for (int i = 0; i < STEPS; i++) {
			const char *fault;

			step();
			fault = judge(&waits);
			ASSERT_NULL(fault) TH_LOG("seed %d, step %d: %s", seed, i, fault);
		}
		for_each_unit()
			while (unit->size)
				remove_member(unit, 0);
	}
	EXPECT_GT(waits, SEEDS * STEPS / 2);
}

TEST_HARNESS_MAIN
