/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PRICES_H
#define PRICES_H

/* Prints how long this machine takes to read a counter, and to ask another CPU to. */
void report_prices(void);

#endif /* PRICES_H */
