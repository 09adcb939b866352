/* SPDX-License-Identifier: GPL-2.0 */
/* Where counters come from: the kernel's uncore driver, or the MSRs themselves. */
#ifndef IIO_CUSTOM_SOURCE_H
#define IIO_CUSTOM_SOURCE_H

#include <linux/perf_event.h>

#include "box.h"

/* To the kernel's driver this config is the fixed counter; with a umask, a free-running one. */
#define IIO_CUSTOM_FIXED_EVENT	0xff

/*
 * A source keeps a counter's state in a private perf event, which the perf core
 * never sees. On an IIO box it leaves the counter's number in hw.idx, its MSRs
 * in hw.config_base and hw.event_base, and its first value in hw.prev_count.
 */
struct iio_custom_source {
	/*
	 * Takes a counter, number @index if possible (-1: any), or fails because
	 * other users have it. Without PERF_EF_START in @flags it writes nothing.
	 */
	int (*take)(struct iio_custom_box *box, struct perf_event *inner,
		    const struct iio_custom_setting *setting, int index, int flags);
	void (*release)(struct iio_custom_box *box, struct perf_event *inner);
};

extern const struct iio_custom_source iio_custom_borrowed;
extern const struct iio_custom_source iio_custom_direct;

/* borrowed.c */
int iio_custom_lender_cpu(struct pmu *lender, unsigned int cpu);
int iio_custom_lender_check(struct pmu *lender, unsigned int cpu,
			    const struct iio_custom_setting *setting);
int iio_custom_lender_check_group(struct pmu *lender, struct perf_event *event,
				  const struct iio_custom_setting **settings, unsigned int count,
				  struct perf_event **scratch);

/* direct.c */
int iio_custom_direct_probe(const struct iio_custom_box *box, unsigned int cpu);

#endif /* IIO_CUSTOM_SOURCE_H */
