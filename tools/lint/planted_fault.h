/* SPDX-License-Identifier: GPL-2.0 */
/* Proof that sparse still reports once it has read the kernel's headers */
#include <linux/kconfig.h>
#include <linux/compiler_types.h>
#include <linux/pci.h>
#include <linux/perf_event.h>

int planted_fault(int __user *pointer);

int planted_fault(int __user *pointer)
{
	return *pointer;
}
