/* SPDX-License-Identifier: GPL-2.0 */
/* In place of the module's own: each die has one CPU, with the die's number. */
#define IIO_CUSTOM_MAX_DIES	2
#define iio_custom_die_of(cpu)	(cpu)
