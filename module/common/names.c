// SPDX-License-Identifier: GPL-2.0
/* The names of uncore units, and of our PMUs for them */

#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "iio_custom.h"
#include "names.h"

/* The length of "cbox" in "cbox_0", and all of a name that ends in no number */
size_t iio_custom_stem_length(const char *unit)
{
	const char *last = strrchr(unit, '_');

	return last && isdigit(last[1]) ? last - unit : strlen(unit);
}

void iio_custom_pmu_name(char name[IIO_CUSTOM_PMU_NAME_SIZE], const char *unit)
{
	int stem = iio_custom_stem_length(unit);

	if (!strcmp(unit, IIO_CUSTOM_IIO_UNIT))
		strscpy(name, IIO_CUSTOM_PMU_NAME, IIO_CUSTOM_PMU_NAME_SIZE);
	else if (!unit[stem])
		scnprintf(name, IIO_CUSTOM_PMU_NAME_SIZE, IIO_CUSTOM_PMU_NAME "_%s", unit);
	else	/* perf would take <unit>_N for an instance of <unit>. */
		scnprintf(name, IIO_CUSTOM_PMU_NAME_SIZE, IIO_CUSTOM_PMU_NAME "_%.*s_box%s", stem,
			  unit, unit + stem + 1);
}
