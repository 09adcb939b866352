/* SPDX-License-Identifier: GPL-2.0 */
/* A pattern of config reads, and which counters show it */
#ifndef IIO_CUSTOM_SIGNATURE_H
#define IIO_CUSTOM_SIGNATURE_H

#include "function.h"

struct iio_custom_pmu;

/* What to read, and what to count meanwhile */
struct iio_custom_probe {
	struct iio_custom_pmu *pmu;
	const struct iio_custom_function *function;
	u8 event;
	u8 umask;
};

/* Masks of boxes. One that is in none of them counted more than our reads. */
struct iio_custom_verdict {
	u32 exact;			/* counted each read once, and nothing else */
	u32 absent;			/* counted too little to have seen the reads */
	u32 unwatched;			/* had no counter to spare */
};

int iio_custom_signature_watch(const struct iio_custom_probe *probe, unsigned int die, u32 boxes,
			       u8 parts, struct iio_custom_verdict *verdict);

#endif /* IIO_CUSTOM_SIGNATURE_H */
