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

/* Reads "KEY=VALUE KEY=VALUE...", or nothing from NULL. */
GArray *pairs_parse(const char *text)
{
	GArray *pairs = g_array_new(false, false, sizeof(struct pair));
	struct pair pair;
	int length;

	for (; text && *text; text += length) {
		if (sscanf(text, "%" SCNi64 "=%" SCNi64 " %n", (int64_t *)&pair.key,
			   (int64_t *)&pair.value, &length) != 2)
			error_setg(&error_fatal, "not KEY=VALUE: '%s'", text);
		g_array_append_val(pairs, pair);
	}
	return pairs;
}
