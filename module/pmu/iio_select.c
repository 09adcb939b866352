// SPDX-License-Identifier: GPL-2.0
/* Decodes an event of the iio_custom PMU into a setting and the boxes to count it on. */

#include "common/refuse.h"
#include "iio_custom.h"
#include "iio_select.h"

#define COMMON_FIELDS	(IIO_CUSTOM_EVENT | IIO_CUSTOM_UMASK | IIO_CUSTOM_EDGE | \
			 IIO_CUSTOM_INV | IIO_CUSTOM_THRESH | IIO_CUSTOM_NAMED)

#define COMPLETION_INSERTS	0xc2

static bool is_traffic(u8 event)
{
	return event == IIO_CUSTOM_DATA_IN || event == IIO_CUSTOM_DATA_OUT ||
	       event == IIO_CUSTOM_TXN_IN || event == IIO_CUSTOM_TXN_OUT;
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

/* Masks that include the port are narrowed to it; any other contradicts it. */
static int select_port(u64 bdf, struct iio_custom_selection *selection)
{
	u64 field = iio_custom_layout()->ch_mask, *config = &selection->setting.config;
	u8 event = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, *config);
	struct iio_custom_port port;
	int err;

	if (!is_traffic(event) && event != COMPLETION_INSERTS)
		return iio_custom_refuse(-EINVAL, "bdf: event %#x has no per-port meaning", event);

	err = iio_custom_port_of(bdf, &port);
	if (err)
		return err;
	if (!(selection->boxes & BIT(port.box)))
		return iio_custom_refuse(-EINVAL, "stack_mask contradicts bdf, which is on box %u",
					 port.box);
	if (*config & field && in_ch_mask(port.parts) & ~*config)
		return iio_custom_refuse(-EINVAL, "ch_mask contradicts bdf, which needs %#x",
					 port.parts);

	*config = (*config & ~field) | in_ch_mask(port.parts);
	selection->only_die = port.die;
	selection->boxes = BIT(port.box);
	return 0;
}

int iio_custom_iio_select(const struct perf_event_attr *attr,
			  struct iio_custom_selection *selection)
{
	const struct iio_custom_layout *layout = iio_custom_layout();
	u8 event = IIO_CUSTOM_GET(IIO_CUSTOM_EVENT, attr->config);
	u8 umask = IIO_CUSTOM_GET(IIO_CUSTOM_UMASK, attr->config);
	struct iio_custom_setting *setting = &selection->setting;
	int err = 0;

	/* This is what keeps a user's bits out of the rest of the control register. */
	if (attr->config & ~(COMMON_FIELDS | layout->ch_mask | layout->fc_mask) ||
	    attr->config1 & ~IIO_CUSTOM_STACK_MASK || attr->config2 & ~IIO_CUSTOM_BDF)
		return iio_custom_refuse(-EINVAL, "unknown config bits");
	if (event == IIO_CUSTOM_FIXED_EVENT)
		return iio_custom_refuse(-EINVAL, "free-running counters have their own PMU");

	selection->may_be_wildcard = !(attr->config & IIO_CUSTOM_NAMED) && !attr->config1 &&
				     !attr->config2;
	setting->config = attr->config & ~IIO_CUSTOM_NAMED;
	setting->allowed = allowed_counters(event, umask);

	if (attr->config1)
		err = select_stacks(attr->config1, selection);
	if (!err && attr->config2)
		err = select_port(attr->config2, selection);

	/* perf ORs a user's terms into an alias, so aliases leave the masks empty. */
	if (is_traffic(event)) {
		if (!(setting->config & layout->ch_mask))
			setting->config |= in_ch_mask(GENMASK(layout->parts - 1, 0));
		if (!(setting->config & layout->fc_mask))
			setting->config |= layout->fc_mask;
	}
	return err;
}
