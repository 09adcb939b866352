/* SPDX-License-Identifier: GPL-2.0 */
/* The longest time with interrupts off on this CPU, as the longest gap of a fast timer */
#ifndef BENCH_LATENCY_H
#define BENCH_LATENCY_H

void latency_begin(void);
/* In microseconds, and too high by up to the timer's period of 10 */
double latency_end(void);

#endif
