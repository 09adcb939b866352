#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Loading the module changes no command that worked before, and unloading it
# leaves nothing behind.

# shellcheck source=selftests/aliases/common.sh
. "${0%/*}/common.sh"

in_lab || tap_skip_all "needs the lab"

# Names that every perf here knows: plain, fixed, with an extra register, uncore
case $LAB_MACHINE in
icx)
	core=l1d.replacement,inst_retired.any,cpu_clk_unhalted.ref_tsc,frontend_retired.dsb_miss
	core+=,ocr.demand_rfo.any_response,CYCLE_ACTIVITY.STALLS_TOTAL,cycles
	uncore=,unc_iio_data_req_of_cpu.mem_write.part0,unc_u_clockticks
	perfs=("${PERFS[@]}")
	;;
spr)
	# Intel revised the first's encoding and the second's period after Linux 6.1.
	core=arith.idiv_active,mem_load_l3_miss_retired.remote_dram,inst_retired.any
	perfs=(perf-6.1)
	;;
lnl)
	core=dtlb_load_misses.walk_completed,inst_retired.any,br_inst_retired.all_branches,cycles
	perfs=(perf-6.12 perf-7.3)
	;;
*) tap_skip_all "has no list of names for $LAB_MACHINE" ;;
esac

# Sorted, as perf's order of a unit's boxes depends on what other PMUs there are.
what_perf_opens()
{
	{
		attributes "$1" stat -C 0,2 -e "$core${uncore-}" true
		attributes "$1" record -B -N --no-bpf-event --synth=no --all-user -o /dev/null \
			-e "$core" true
	} | sort
}

opens_the_same()
{
	local after

	after=$(what_perf_opens "$1")
	expect_match "$after" 'sample_freq 2000003'
	module_restore_later
	module_unload
	diff <(what_perf_opens "$1") <(echo "$after")
	note "$1: $(wc -l <<<"$after") attributes"
}

pmu_files()
{
	(cd "$PMUS" && ls -A . ./*/events /sys/kernel/debug && grep -r '' cpu*/events)
}

unloading_restores_sysfs()
{
	local before

	module_restore_later
	module_unload
	before=$(pmu_files)
	module_load
	[[ $(published) ]]
	module_unload
	diff <(echo "$before") <(pmu_files)
}

tap_test "after unloading, sysfs is as it was" unloading_restores_sysfs
for perf in "${perfs[@]}"; do
	tap_test "$perf opens the same for a bare name, in stat and record" opens_the_same "$perf"
done
tap_done
