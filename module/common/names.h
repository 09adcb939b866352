/* SPDX-License-Identifier: GPL-2.0 */
#ifndef IIO_CUSTOM_NAMES_H
#define IIO_CUSTOM_NAMES_H

#include <linux/types.h>

/*
 * A unit is a kind of uncore box, by the kernel's name for its PMUs without
 * "uncore_". "cbox" is all boxes of that unit, and "cbox_0" is one.
 */
#define IIO_CUSTOM_IIO_UNIT	"iio"
#define IIO_CUSTOM_UNIT_SIZE	64
#define IIO_CUSTOM_PMU_NAME_SIZE	96

size_t iio_custom_stem_length(const char *unit);
void iio_custom_pmu_name(char name[IIO_CUSTOM_PMU_NAME_SIZE], const char *unit);

#endif /* IIO_CUSTOM_NAMES_H */
