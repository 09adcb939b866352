/* SPDX-License-Identifier: GPL-2.0 */
/* Questions to a lender: the kernel's own PMU for one uncore box. */
#ifndef IIO_CUSTOM_LENDER_ASK_H
#define IIO_CUSTOM_LENDER_ASK_H

#include <linux/perf_event.h>

/* To the kernel's driver this config is the fixed counter; with a umask, a free-running one. */
#define IIO_CUSTOM_FIXED_EVENT	0xff

/* What a counter counts. Events with equal settings share one counter. */
struct iio_custom_setting {
	u64 config;
	u64 config1;
	u64 config2;
	u8 allowed;			/* the counters that can; 0 if the lender chooses */
};

static inline bool iio_custom_same_setting(const struct iio_custom_setting *a,
					   const struct iio_custom_setting *b)
{
	return a->config == b->config && a->config1 == b->config1 && a->config2 == b->config2;
}

int iio_custom_lender_init_event(struct pmu *lender, struct perf_event *inner, unsigned int cpu,
				 const struct iio_custom_setting *setting,
				 struct perf_event *leader);
int iio_custom_lender_cpu(struct pmu *lender, unsigned int cpu);
int iio_custom_lender_check(struct pmu *lender, unsigned int cpu,
			    const struct iio_custom_setting *setting);

#endif /* IIO_CUSTOM_LENDER_ASK_H */
