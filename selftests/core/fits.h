/* SPDX-License-Identifier: GPL-2.0 */
/* What fits on a box, by brute force */
#ifndef CORE_FITS_H
#define CORE_FITS_H

#include "platforms/platform.h"

/* Tries every way to give each of @count events a counter outside @used. */
static inline bool any_way_fits(const u8 *allowed, int count, u8 used)
{
	for (int counter = 0; count && counter < IIO_CUSTOM_IIO_COUNTERS; counter++)
		if (allowed[0] & ~used & BIT(counter) &&
		    any_way_fits(allowed + 1, count - 1, used | BIT(counter)))
			return true;
	return !count;
}

#endif
