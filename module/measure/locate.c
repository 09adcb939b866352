// SPDX-License-Identifier: GPL-2.0
/*
 * Finds the one part that counts the config reads below a root port.
 *
 * The static functions return 0 for yes and -ENODATA for no. Any other error
 * means that the question could not be put.
 */

#include "locate.h"
#include "signature.h"
#include "topology/machine.h"

/* Random traffic can match the signature once, but hardly this often in a row. */
#define CONFIRMATIONS	2

/* Intel lists the first up to Ice Lake, and the second from Ice Lake to Emerald Rapids. */
static const struct {
	u8 event;
	u8 umask;
} config_read_events[] = {
	{ IIO_CUSTOM_TXN_OUT,	0x40 },	/* the CPU's config reads */
	{ IIO_CUSTOM_TXN_IN,	0x80 },	/* the device's completions */
};

struct location {
	struct iio_custom_probe probe;
	struct pci_dev *port;
	struct iio_custom_port table;
	unsigned long dies;		/* to search */
	int missed;			/* why a part of the search could not be made, or 0 */
};

static u8 all_parts(void)
{
	return GENMASK(iio_custom_machine.platform->layout->parts - 1, 0);
}

static int watch_place(const struct iio_custom_probe *probe, struct iio_custom_port place,
		       struct iio_custom_verdict *verdict)
{
	return iio_custom_signature_watch(probe, place.die, BIT(place.box), place.parts, verdict) ?:
	       verdict->unwatched ? -EBUSY : 0;
}

static int place_counts_reads(const struct iio_custom_probe *probe, struct iio_custom_port place)
{
	struct iio_custom_verdict verdict;
	int i, err = 0;

	for (i = 0; i < CONFIRMATIONS && !err; i++)
		err = watch_place(probe, place, &verdict) ?: verdict.exact ? 0 : -ENODATA;
	return err;
}

static int place_misses_reads(const struct iio_custom_probe *probe, struct iio_custom_port place)
{
	struct iio_custom_verdict verdict;

	return watch_place(probe, place, &verdict) ?: verdict.absent ? 0 : -ENODATA;
}

/* A box through which every config read passes, whatever its target, is not the port's. */
static int place_misses_other_reads(const struct location *location, struct iio_custom_port place)
{
	struct iio_custom_probe probe = location->probe;
	struct iio_custom_function other;
	int err;

	if (!iio_custom_function_hold_beside(&other, location->port))
		return -EAGAIN;
	probe.function = &other;
	err = place_misses_reads(&probe, place);
	iio_custom_function_let_go(&other);
	return err;
}

static int confirm_table_place(struct location *location, struct iio_custom_port *place)
{
	struct iio_custom_port other_parts = location->table;

	if (hweight8(location->table.parts) != 1)
		return -ENODATA;
	*place = location->table;
	other_parts.parts ^= all_parts();
	return place_counts_reads(&location->probe, *place) ?:
	       place_misses_reads(&location->probe, other_parts) ?:
	       place_misses_other_reads(location, *place);
}

/* Returns how many parts of the die show the signature, and one of them in @place. */
static int search_die(struct location *location, unsigned int die, struct iio_custom_port *place)
{
	u32 boxes = iio_custom_machine.boxes[die];
	struct iio_custom_verdict verdict;
	unsigned long parts = all_parts();
	int part, found = 0, err;

	err = iio_custom_signature_watch(&location->probe, die, boxes, parts, &verdict);
	if (err)
		return err;
	if (verdict.unwatched)
		location->missed = -EBUSY;

	/* A box that counted too much may have one busy part beside the one we look for. */
	boxes &= ~(verdict.absent | verdict.unwatched);
	for_each_set_bit(part, &parts, BITS_PER_BYTE) {
		err = iio_custom_signature_watch(&location->probe, die, boxes, BIT(part), &verdict);
		if (err)
			return err;
		if (verdict.exact)
			*place = (struct iio_custom_port){ die, __ffs(verdict.exact), BIT(part) };
		found += hweight32(verdict.exact);
	}
	return found;
}

static int search_for_place(struct location *location, struct iio_custom_port *place)
{
	const struct iio_custom_port *table = &location->table;
	unsigned int die, found = 0;
	int err;

	for_each_set_bit(die, &location->dies, IIO_CUSTOM_MAX_DIES) {
		int ret = search_die(location, die, place);

		if (ret == -EAGAIN && hweight_long(location->dies) > 1)
			location->missed = -EBUSY;
		else if (ret < 0)
			return ret;
		found += max(ret, 0);
	}
	if (found != 1)
		return -ENODATA;

	err = place_counts_reads(&location->probe, *place) ?:
	      place_misses_other_reads(location, *place);
	if (err || !table->parts ||
	    (table->die == place->die && table->box == place->box && table->parts & place->parts))
		return err;

	/* The table is overruled only if its own place was seen not to count. */
	return place_misses_reads(&location->probe, *table);
}

static int try_each_event(struct location *location, struct iio_custom_port *place,
			  int (*method)(struct location *location, struct iio_custom_port *place))
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(config_read_events); i++) {
		int err;

		location->probe.event = config_read_events[i].event;
		location->probe.umask = config_read_events[i].umask;
		err = method(location, place);
		if (err == -EBUSY)
			location->missed = err;
		else if (err != -ENODATA)
			return err;
	}
	return -ENODATA;
}

static unsigned long dies_to_search(struct pci_dev *port, bool on_any_die)
{
	unsigned long present = 0;
	unsigned int die;

	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++)
		if (iio_custom_machine.boxes[die])
			present |= BIT(die);
	return on_any_die ? present : (iio_custom_dies_named_for(port) & present) ?: present;
}

/*
 * Returns 0 with @place set, or:
 * -ENODEV	the port is empty
 * -ENODATA	no part, or more than one, showed the signature
 * -EBUSY	the same, but not every box could be watched
 * any other	the device or the die cannot be used now
 */
int iio_custom_locate(struct iio_custom_pmu *pmu, struct pci_dev *port, bool on_any_die,
		      struct iio_custom_port *place)
{
	struct iio_custom_function function;
	struct location location = {
		.probe	= { pmu, &function },
		.port	= port,
		.table	= iio_custom_table_place(port),
		.dies	= dies_to_search(port, on_any_die),
	};
	int err;

	err = iio_custom_function_hold_below(&function, port);
	if (err)
		return err;

	err = try_each_event(&location, place, confirm_table_place);
	if (err == -ENODATA)
		err = try_each_event(&location, place, search_for_place);
	iio_custom_function_let_go(&function);
	return err == -ENODATA ? location.missed ?: err : err;
}
