# SPDX-License-Identifier: GPL-2.0

# tools/include is the kernel's own port of its headers to user space.
sched/property_test-sources := sched/property_test.c ../module/sched/queue.c \
	../module/counters/assign.c
sched/property_test-cflags := -iquote ../module -isystem $(KSELFTEST)/../../include -fsanitize=address,undefined \
	-fno-sanitize-recover=all
sched/property_test-libs := -fsanitize=address,undefined
