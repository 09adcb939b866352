/* SPDX-License-Identifier: GPL-2.0 */
/* The catalogue of all CPUs. Its section is freed once the module has loaded. */

	.section .init.rodata, "a"
	.globl iio_custom_packed_start, iio_custom_packed_end
iio_custom_packed_start:
	.incbin CATALOGUE
iio_custom_packed_end:
