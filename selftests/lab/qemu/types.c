// SPDX-License-Identifier: GPL-2.0
/* QEMU's option parser reads the description; this is what it needs to be told. */
#include "model.h"

static void item_class_init(ObjectClass *class, void *data)
{
	const struct item_type *type = data;

	DEVICE_CLASS(class)->realize = type->realize;
	device_class_set_props(DEVICE_CLASS(class), type->properties);
}

void item_type_register(const struct item_type *type)
{
	const TypeInfo info = {
		.name = type->name,
		.parent = TYPE_DEVICE,
		.instance_size = type->size,
		.class_init = item_class_init,
		.class_data = (void *)type,
	};

	type_register(&info);
}

void pairs_add(struct pair **pairs, uint64_t key, uint64_t value)
{
	struct pair *pair = g_new(struct pair, 1);

	*pair = (struct pair){ key, value, *pairs };
	*pairs = pair;
}

/* Reads "KEY=VALUE KEY=VALUE...", or nothing from NULL. */
struct pair *pairs_parse(const char *text)
{
	struct pair *pairs = NULL;
	long key, value;
	int length;

	for (; text && *text; text += length) {
		if (sscanf(text, "%li=%li %n", &key, &value, &length) != 2)
			error_setg(&error_fatal, "not KEY=VALUE: '%s'", text);
		pairs_add(&pairs, key, value);
	}
	return pairs;
}
