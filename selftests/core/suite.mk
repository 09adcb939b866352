# SPDX-License-Identifier: GPL-2.0
# These programs link the module's own sources. tools/include is the kernel's port of its
# headers to user space, and core/include/kernel.h adds what that lacks.

core-empty := $(O)/core/empty
core-headers := $(addprefix $(core-empty)/, asm/msr.h $(patsubst %,linux/%.h, atomic capability \
	cpumask device hrtimer irq_work math64 module mutex nodemask percpu prandom printk random \
	ratelimit sched sched/clock slab smp spinlock workqueue))
core-sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all
core-cflags := -iquote core/include -iquote ../module -I$(core-empty) -include kernel.h \
	-isystem $(KSELFTEST)/../../include -DTOP='"$(TOP)"' -Wno-missing-field-initializers \
	-Wno-format $(core-sanitizers)

core/assign_test-sources := core/assign_test.c ../module/counters/assign.c
core/constraints_test-sources := core/constraints_test.c \
	$(filter-out %/cpus.c,$(wildcard ../module/platforms/*.c))
core/property_test-sources := $(addprefix core/, property_test.c perf_core.c machine.c) \
	$(filter-out %/free_box.c %/pci_box.c,$(wildcard ../module/counters/*.c)) \
	$(wildcard ../module/sched/*.c) \
	$(addprefix ../module/, lender/ask.c pmu/callbacks.c pmu/open.c pmu/fit.c)

define core-program
core/$(1)-cflags := $(core-cflags)
core/$(1)-libs := $(core-sanitizers)
$(call objects,$(core/$(1)-sources)): | $(core-headers)
endef
$(foreach name,assign constraints property,$(eval $(call core-program,$(name)_test)))

$(core-headers):
	@mkdir -p $(@D) && touch $@

# The property test, with the file MUTANT in place of ORIGINAL
.PHONY: core-mutant
core-mutant:
	$(CC) $(core-cflags) -iquote $(dir $(ORIGINAL)) $(CPPFLAGS) -w -o $(MUTANT:.c=) $(MUTANT) \
		$(call objects,$(filter-out $(ORIGINAL),$(core/property_test-sources))) $(LDLIBS)
