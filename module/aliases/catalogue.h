/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The packed event catalogue, shared by the module and the host programs.
 *
 * A number is an unsigned LEB128 and a string ends in a NUL.
 *
 *	catalogue:	size, that many bytes of streams, then models to the end
 *	model:		version, size, that many bytes of CPUs, size, that many bytes of units
 *	CPU:		family, model, mask of steppings
 *	unit:		name, offset and size of its stream
 *	stream:		events sorted by name, to the end
 *	event:		length of the prefix shared with the previous name, rest of the name,
 *			mask of the terms and notes that differ from the previous event's,
 *			a number for each such term, a string for each such note
 */
#ifndef IIO_CUSTOM_CATALOGUE_H
#define IIO_CUSTOM_CATALOGUE_H

#ifdef __KERNEL__
#include <linux/string.h>
#include <linux/types.h>
#else
#include <linux/types.h>
#include <stdbool.h>
#include <string.h>
#endif

#define IIO_CUSTOM_NAME_SIZE	128
/* Sets a name apart from those that perf and the kernel have */
#define IIO_CUSTOM_NAME_PREFIX	"intel."

/* The terms that change most often come first, so that most masks take one byte. */
enum iio_custom_term {
	TERM_EVENT,
	TERM_UMASK,
	TERM_CH_MASK,
	TERM_FC_MASK,
	TERM_CMASK,
	TERM_OFFCORE_RSP,
	TERM_PERIOD,
	TERM_EDGE,
	TERM_INV,
	TERM_ANY,
	TERM_EQ,
	TERM_LDLAT,
	TERM_FRONTEND,
	TERM_OCC_SEL,
	TERM_TID_EN,
	TERM_FILTER_TID,
	TERM_FILTER_STATE,
	TERM_FILTER_OPC,
	TERM_FILTER_NC,
	TERM_CONFIG1,
	IIO_CUSTOM_TERMS
};

enum iio_custom_note {
	NOTE_SCALE,
	NOTE_SCALE_UNIT,
	NOTE_UNUSABLE,
	IIO_CUSTOM_NOTES
};

/* As NOTE_UNUSABLE: only the bare name is, and the event has one with the prefix. */
#define IIO_CUSTOM_REVISED	"revised"

#define IIO_CUSTOM_SPELLINGS	3

struct iio_custom_term_info {
	/* What PMUs call the term; the tables use the first */
	const char *spellings[IIO_CUSTOM_SPELLINGS];
	/* Its width in the PMU that has the most room for it */
	unsigned int bits;
};

extern const struct iio_custom_term_info iio_custom_terms[IIO_CUSTOM_TERMS];

struct iio_custom_listed_event {
	char name[IIO_CUSTOM_NAME_SIZE];
	__u64 terms[IIO_CUSTOM_TERMS];
	/* NULL for none; they point into the stream */
	const char *notes[IIO_CUSTOM_NOTES];
};

/* The unread part of some packed bytes. It is never read past its end. */
struct iio_custom_packed {
	const __u8 *next;
	const __u8 *end;
};

struct iio_custom_listed_model {
	const char *version;
	struct iio_custom_packed cpus;
	struct iio_custom_packed units;
	struct iio_custom_packed streams;
};

struct iio_custom_catalogue {
	struct iio_custom_packed streams;
	struct iio_custom_packed models;
};

static inline bool iio_custom_is_core_unit(const char *unit)
{
	return !strcmp(unit, "cpu") || !strncmp(unit, "cpu_", 4);
}

void iio_custom_open_catalogue(struct iio_custom_catalogue *catalogue, const __u8 *bytes,
			       size_t size);

/* Each of these takes one item off its first argument, or returns false at the end. */
bool iio_custom_next_model(struct iio_custom_catalogue *catalogue,
			   struct iio_custom_listed_model *model);
bool iio_custom_next_unit(struct iio_custom_listed_model *model, const char **name,
			  struct iio_custom_packed *stream);
/* @event is zeroed before the first call and left alone between calls. */
bool iio_custom_next_event(struct iio_custom_packed *stream, struct iio_custom_listed_event *event);

bool iio_custom_find_model(struct iio_custom_catalogue catalogue, unsigned int family,
			   unsigned int number, unsigned int stepping,
			   struct iio_custom_listed_model *model);

#endif /* IIO_CUSTOM_CATALOGUE_H */
