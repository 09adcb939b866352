# SPDX-License-Identifier: GPL-2.0

obj-m := iio_custom.o

iio_custom-y := $(addprefix module/, \
	main.o lifecycle.o \
	$(addprefix measure/, function.o signature.o locate.o pending.o) \
	$(addprefix pmu/, fit.o open.o wildcard.o callbacks.o yield.o hotplug.o debugfs.o \
		register.o spare.o iio_select.o iio_sysfs.o iio_pmu.o unit_pmu.o) \
	$(addprefix sched/, total.o account.o queue.o doze.o pass.o change.o) \
	$(addprefix counters/, assign.o box.o guard.o borrowed.o direct.o iio_box.o unit_box.o \
		pci_box.o free_box.o trial.o) \
	$(addprefix lender/, find.o ask.o) \
	$(addprefix topology/, machine.o buses.o discovery.o table.o measured.o map.o ports.o \
		occupancy.o files.o sysfs.o stack_map.o survey.o) \
	$(addprefix platforms/, cpus.o events.o units.o skx.o icx.o spr.o gnr.o) \
	$(addprefix common/, names.o refuse.o text_file.o))

include $(src)/module/aliases/Kbuild.inc

compat := -include $(src)/module/compat.h
ccflags-y := -std=gnu11 -I$(src)/module -I$(obj)/module -I$(src)/uapi $(compat)
ccflags-y += -DIIO_CUSTOM_VERSION='"$(file < $(src)/VERSION)"'

probes := $(shell sed -n 's/^.ifdef PROBE_//p' $(src)/module/probes.c)
probe_flags = $(NOSTDINC_FLAGS) $(LINUXINCLUDE) -include linux/compiler_types.h \
	$(KBUILD_CPPFLAGS) $(KBUILD_CFLAGS) $(KBUILD_CFLAGS_MODULE) -DKBUILD_MODNAME='"probe"' \
	-w -fsyntax-only

# The first compile selects no probe: a broken compiler must not look like an old kernel.
quiet_cmd_probe = PROBE   $@
      cmd_probe = mkdir -p $(@D); $(CC) $(probe_flags) -include linux/module.h $<; \
	for probe in $(probes); do \
		if $(CC) $(probe_flags) -DPROBE_$$probe $< 2>/dev/null; then \
			printf '\043define HAVE_%s\n' $$probe; \
		fi; \
	done > $@

$(obj)/module/probes.h: $(src)/module/probes.c $(objtree)/include/generated/autoconf.h FORCE
	$(call if_changed,probe)

$(addprefix $(obj)/, $(iio_custom-y)): $(obj)/module/probes.h
targets += module/probes.h
