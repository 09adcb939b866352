// SPDX-License-Identifier: GPL-2.0
/* Reads the packed catalogue. This file is also built for user space. */
#include "catalogue.h"

const struct iio_custom_term_info iio_custom_terms[IIO_CUSTOM_TERMS] = {
	[TERM_EVENT]		= { { "event" }, 9 },
	[TERM_UMASK]		= { { "umask" }, 40 },
	[TERM_CH_MASK]		= { { "ch_mask" }, 12 },
	[TERM_FC_MASK]		= { { "fc_mask" }, 3 },
	[TERM_CMASK]		= { { "cmask", "thresh", "threshold" }, 12 },
	[TERM_OFFCORE_RSP]	= { { "offcore_rsp", "offmodule_rsp" }, 64 },
	[TERM_PERIOD]		= { { "period" }, 63 },
	[TERM_EDGE]		= { { "edge" }, 1 },
	[TERM_INV]		= { { "inv" }, 1 },
	[TERM_ANY]		= { { "any" }, 1 },
	[TERM_EQ]		= { { "eq" }, 1 },
	[TERM_LDLAT]		= { { "ldlat" }, 16 },
	[TERM_FRONTEND]		= { { "frontend" }, 24 },
	[TERM_OCC_SEL]		= { { "occ_sel" }, 2 },
	[TERM_TID_EN]		= { { "tid_en" }, 1 },
	[TERM_FILTER_TID]	= { { "filter_tid" }, 10 },
	[TERM_FILTER_STATE]	= { { "filter_state" }, 10 },
	[TERM_FILTER_OPC]	= { { "filter_opc" }, 10 },
	[TERM_FILTER_NC]	= { { "filter_nc" }, 1 },
	[TERM_CONFIG1]		= { { "config1" }, 64 },
};

static bool take_number(struct iio_custom_packed *packed, __u64 *number)
{
	unsigned int shift;

	*number = 0;
	for (shift = 0; shift < 64 && packed->next != packed->end; shift += 7) {
		__u8 byte = *packed->next++;

		*number |= (__u64)(byte & 0x7f) << shift;
		if (!(byte & 0x80))
			return true;
	}
	return false;
}

static bool take_string(struct iio_custom_packed *packed, const char **string)
{
	const __u8 *nul = memchr(packed->next, 0, packed->end - packed->next);

	if (!nul)
		return false;
	*string = (const char *)packed->next;
	packed->next = nul + 1;
	return true;
}

static bool take_bytes(struct iio_custom_packed *packed, __u64 size, struct iio_custom_packed *part)
{
	if (size > (__u64)(packed->end - packed->next))
		return false;
	part->next = packed->next;
	packed->next += size;
	part->end = packed->next;
	return true;
}

static bool take_sized(struct iio_custom_packed *packed, struct iio_custom_packed *part)
{
	__u64 size;

	return take_number(packed, &size) && take_bytes(packed, size, part);
}

void iio_custom_open_catalogue(struct iio_custom_catalogue *catalogue, const __u8 *bytes,
			       size_t size)
{
	catalogue->models.next = bytes;
	catalogue->models.end = bytes + size;
	if (!take_sized(&catalogue->models, &catalogue->streams))
		catalogue->models.end = catalogue->models.next;
}

bool iio_custom_next_model(struct iio_custom_catalogue *catalogue,
			   struct iio_custom_listed_model *model)
{
	model->streams = catalogue->streams;
	return take_string(&catalogue->models, &model->version) &&
	       take_sized(&catalogue->models, &model->cpus) &&
	       take_sized(&catalogue->models, &model->units);
}

bool iio_custom_next_unit(struct iio_custom_listed_model *model, const char **name,
			  struct iio_custom_packed *stream)
{
	struct iio_custom_packed streams = model->streams;
	__u64 offset, size;

	return take_string(&model->units, name) &&
	       take_number(&model->units, &offset) && take_number(&model->units, &size) &&
	       take_bytes(&streams, offset, stream) && take_bytes(&streams, size, stream);
}

bool iio_custom_next_event(struct iio_custom_packed *stream, struct iio_custom_listed_event *event)
{
	__u64 shared, changed;
	const char *text;
	unsigned int i;

	if (!take_number(stream, &shared) || !take_string(stream, &text) ||
	    shared > strlen(event->name) || shared + strlen(text) >= sizeof(event->name) ||
	    !take_number(stream, &changed))
		return false;
	memcpy(event->name + shared, text, strlen(text) + 1);

	for (i = 0; i < IIO_CUSTOM_TERMS; i++, changed >>= 1) {
		if (changed & 1 && !take_number(stream, &event->terms[i]))
			return false;
	}
	for (i = 0; i < IIO_CUSTOM_NOTES; i++, changed >>= 1) {
		if (!(changed & 1))
			continue;
		if (!take_string(stream, &text))
			return false;
		event->notes[i] = *text ? text : NULL;
	}
	return true;
}

bool iio_custom_find_model(struct iio_custom_catalogue catalogue, unsigned int family,
			   unsigned int number, unsigned int stepping,
			   struct iio_custom_listed_model *model)
{
	__u64 listed_family, listed_number, steppings;

	while (iio_custom_next_model(&catalogue, model)) {
		struct iio_custom_packed cpus = model->cpus;

		while (take_number(&cpus, &listed_family) && take_number(&cpus, &listed_number) &&
		       take_number(&cpus, &steppings)) {
			if (listed_family == family && listed_number == number &&
			    steppings >> stepping & 1)
				return true;
		}
	}
	return false;
}
