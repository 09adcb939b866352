/* SPDX-License-Identifier: GPL-2.0 */
/* One directory under stacks/, ports/ or refused_ports/ */
#ifndef IIO_CUSTOM_FILES_H
#define IIO_CUSTOM_FILES_H

#include <linux/kobject.h>
#include <linux/spinlock.h>

#include "map.h"

/* What its files show. Of a stack's places, only the die, box and confidence in force are set. */
struct iio_custom_view {
	struct iio_custom_places places;
	struct iio_custom_bus bus;		/* stacks only */
	enum iio_custom_stack_kind kind;	/* stacks only */
};

struct iio_custom_listing {
	struct kobject kobj;
	struct list_head node;
	spinlock_t lock;			/* guards @view against the files' readers */
	struct iio_custom_view view;
};

extern const struct kobj_type iio_custom_stack_type;
extern const struct kobj_type iio_custom_port_type;
extern const struct kobj_type iio_custom_refused_port_type;

#endif /* IIO_CUSTOM_FILES_H */
