// SPDX-License-Identifier: GPL-2.0
/* Decodes an event of the iio_custom PMU into a setting and the boxes to count it on. */

#include "common/refuse.h"
#include "iio_custom.h"
#include "iio_select.h"

#define CONDITIONS	(IIO_CUSTOM_EDGE | IIO_CUSTOM_INV | IIO_CUSTOM_THRESH)
#define COMMON_FIELDS	(IIO_CUSTOM_EVENT | IIO_CUSTOM_UMASK | CONDITIONS | IIO_CUSTOM_FLAGS)

static bool free_running_is_absent;

/* For when a register that the platform promises cannot be read */
void iio_custom_iio_refuse_free_running(void)
{
	WRITE_ONCE(free_running_is_absent, true);
}

static bool is_traffic(u8 event)
{
	return event == IIO_CUSTOM_DATA_IN || event == IIO_CUSTOM_DATA_OUT ||
	       event == IIO_CUSTOM_TXN_IN || event == IIO_CUSTOM_TXN_OUT;
}

static bool is_latency(u8 event)
{
	return event == IIO_CUSTOM_READ_INSERTS || event == IIO_CUSTOM_READ_OCCUPANCY;
}

/* IIO_CUSTOM_PREP() for a field that is not a constant */
static u64 in_ch_mask(u64 parts)
{
	return parts << __ffs64(iio_custom_layout()->ch_mask);
}

static u8 allowed_counters(u8 event, u8 umask)
{
	return iio_custom_allowed_counters(iio_custom_machine.platform->constraints, event, umask);
}

/* An event on some parts of a box, in every flow class */
struct iio_custom_setting iio_custom_iio_setting(u8 event, u8 umask, u8 parts)
{
	return (struct iio_custom_setting){
		.config		= IIO_CUSTOM_PREP(IIO_CUSTOM_EVENT, event) |
				  IIO_CUSTOM_PREP(IIO_CUSTOM_UMASK, umask) | in_ch_mask(parts) |
				  iio_custom_layout()->fc_mask,
		.allowed	= allowed_counters(event, umask),
	};
}

static int select_stacks(u32 stack_mask, struct iio_custom_selection *selection)
{
	unsigned int die;

	for (die = 0; die < IIO_CUSTOM_MAX_DIES; die++) {
		if (iio_custom_machine.boxes[die] & stack_mask) {
			selection->boxes = stack_mask;
			return 0;
		}
	}
	return iio_custom_refuse(-EINVAL, "stack_mask %#x names no present stack", stack_mask);
}

/* The bits that select @parts for @event, or none if it belongs to the whole stack */
static u64 bits_of_parts(u8 event, u64 parts)
{
	if (event == IIO_CUSTOM_READ_OCCUPANCY)
		return IIO_CUSTOM_PREP(IIO_CUSTOM_UMASK, parts) |
		       (iio_custom_layout()->occupancy_has_ch_mask ? in_ch_mask(parts) : 0);
	if (is_traffic(event) || is_latency(event) || event == IIO_CUSTOM_FIXED_EVENT)
		return in_ch_mask(parts);
	return 0;
}

static u64 classes_of(u8 event)
{
	const struct iio_custom_layout *layout = iio_custom_layout();

	if (is_latency(event))
		return (u64)layout->read_classes << __ffs64(layout->fc_mask);
	return is_traffic(event) ? layout->fc_mask : 0;
}

/* perf ORs a user's terms into an alias, so aliases leave the masks empty. */
static u64 fill_empty_field(u64 config, u64 field, u64 bits)
{
	return config & field ? config : config | (bits & field);
}

static u64 fill_empty_parts(u64 config, u64 bits)
{
	return fill_empty_field(fill_empty_field(config, IIO_CUSTOM_UMASK, bits),
				iio_custom_layout()->ch_mask, bits);
}

/* Masks that include the port are narrowed to it; any other contradicts it. */
static int select_port(u64 bdf, struct iio_custom_selection *selection)
{
	u64 ch_mask = iio_custom_layout()->ch_mask, *config = &selection->setting.config;
	u64 fields, bits;
	u8 event = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, *config);
	struct iio_custom_port port;
	int err;

	fields = bits_of_parts(event, IIO_CUSTOM_GET(ch_mask, ch_mask));
	if (!fields)
		return iio_custom_refuse(-EINVAL, "bdf: event %#x has no per-port meaning", event);

	err = iio_custom_port_of(bdf, &port);
	if (err)
		return err;
	if (!(selection->boxes & BIT(port.box)))
		return iio_custom_refuse(-EINVAL, "stack_mask contradicts bdf, which is on box %u",
					 port.box);
	bits = bits_of_parts(event, port.parts);
	bits &= ~fill_empty_parts(*config, bits);
	if (bits)
		return iio_custom_refuse(-EINVAL, "%s contradicts bdf, which needs %#x",
					 bits & ch_mask ? "ch_mask" : "umask", port.parts);

	*config = (*config & ~fields) | bits_of_parts(event, port.parts);
	selection->only_die = port.die;
	selection->boxes = BIT(port.box);
	return 0;
}

/* to_host and to_device. A raw event with their code is meant for the kernel's own PMU. */
static int check_free_running(u64 config)
{
	u64 parts = in_ch_mask(GENMASK(iio_custom_layout()->parts - 1, 0));
	bool has_to_device = iio_custom_machine.platform->free_running->to_device;
	u8 umask = IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, config);

	if (!(config & IIO_CUSTOM_NAMED) ||
	    (umask != IIO_CUSTOM_TO_HOST && (umask != IIO_CUSTOM_TO_DEVICE || !has_to_device)))
		return iio_custom_refuse(-EINVAL, "other free-running counters have their own PMU");
	if (config & ~(IIO_CUSTOM_EVENT | IIO_CUSTOM_UMASK | IIO_CUSTOM_FLAGS | parts))
		return iio_custom_refuse(-EINVAL, "free-running counters can select only parts");
	if (READ_ONCE(free_running_is_absent))
		return iio_custom_refuse(-ENODEV, "the free-running counters cannot be read");
	return 0;
}

int iio_custom_iio_select(struct iio_custom_pmu *pmu, const struct perf_event_attr *attr,
			  struct iio_custom_selection *selection)
{
	const struct iio_custom_layout *layout = iio_custom_layout();
	u8 event = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, attr->config);
	u8 umask = IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, attr->config);
	struct iio_custom_setting *setting = &selection->setting;
	bool free_running = event == IIO_CUSTOM_FIXED_EVENT;
	u64 bdf = attr->config2 & IIO_CUSTOM_BDF;
	int err = 0;

	/* This is what keeps a user's bits out of the rest of the control register. */
	if (attr->config & ~(COMMON_FIELDS | layout->ch_mask | layout->fc_mask) ||
	    attr->config1 & ~IIO_CUSTOM_STACK_MASK ||
	    attr->config2 & ~(IIO_CUSTOM_BDF | IIO_CUSTOM_QUIET))
		return iio_custom_refuse(-EINVAL, "unknown config bits");

	selection->all_stacks = !attr->config1 && !bdf;
	selection->may_be_wildcard = selection->all_stacks && !(attr->config & IIO_CUSTOM_NAMED);
	selection->nice = attr->config & IIO_CUSTOM_NICE;
	selection->boxes = IIO_CUSTOM_STACK_MASK;
	setting->config = attr->config & ~IIO_CUSTOM_FLAGS;

	if (free_running)
		err = check_free_running(attr->config);
	if (!err && attr->config1)
		err = select_stacks(attr->config1, selection);
	if (!err && bdf)
		err = select_port(bdf, selection);

	setting->config = fill_empty_parts(setting->config,
					   bits_of_parts(event, GENMASK(layout->parts - 1, 0)));
	setting->config = fill_empty_field(setting->config, layout->fc_mask, classes_of(event));

	if (free_running)
		selection->boxes <<= IIO_CUSTOM_FREE_BOXES;
	else
		setting->allowed = allowed_counters(event, umask);

	if (is_traffic(event) && !(attr->config & CONDITIONS)) {
		selection->wide = *setting;
		selection->wide.config |= in_ch_mask(GENMASK(layout->parts - 1, 0));
	}
	return err;
}
