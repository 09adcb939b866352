#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What is published and what is left out, on the machines that show each case.

# shellcheck source=selftests/aliases/common.sh
. "${0%/*}/common.sh"

in_lab || tap_skip_all "needs the lab"

pmus_with_aliases()
{
	published | cut -d / -f 1 | uniq | LC_ALL=C sort | xargs
}

# selects VALUE PMU...
selects()
{
	module_reload "aliases=\"$1\""
	expect_eq "$(pmus_with_aliases)" "${*:2}" "aliases=$1"
	[[ -e $PMUS/iio_custom/events/ib_write ]]
}

parameter_trims()
{
	module_restore_later
	selects none
	expect_eq "$(<"$LEFT_OUT")" ""
	selects core cpu
	selects iio iio_custom
	selects 'IMC, Core,hac_arb' cpu iio_custom_imc
	module_reload aliases=uncore
	expect_match " $(pmus_with_aliases) " '^ iio_custom iio_custom_cha .* iio_custom_imc '
}

parameter_refuses_a_typo()
{
	module_restore_later
	module_unload
	log_mark
	expect_failure 'Invalid' module_load aliases=core,chaa
	expect_match "$(log_since)" "'chaa' is not"
	expect_failure 'Invalid' module_load aliases=
	expect_eq "$(published)" ""
}

# inject_all UNIT CODE UMASK: 1000 + N occurrences on box N of each socket; prints their sum
inject_all()
{
	local socket box sum=0

	for socket in 0 1; do
		for box in $(labctl boxes "$socket" "$1"); do
			labctl inject "$socket" "$1" "$box" - "$2" "$3" $((1000 + box))
			sum=$((sum + 1000 + box))
		done
	done
	echo "$sum" >"$sum_file"
}

# sums_boxes UNIT NAME CODE UMASK
sums_boxes()
{
	local event=iio_custom_$1/intel.$2/

	sum_file=$(mktemp)
	defer rm "$sum_file"
	export sum_file
	as_command inject_all "$1" "$3" "$4"
	perf_stat -a -e "$event" -- "${workload[@]}"
	expect_eq "$(perf_value "$event")" "$(<"$sum_file")"
}

scale_applies()
{
	local event=iio_custom/intel.llc_misses.pcie_write/

	perf_stat -a -e "$event" -- labctl inject 0 iio 1 0 0x83 0x01 1000
	expect_eq "$(perf_value "$event") $(perf_unit "$event")" "4000 Bytes"
}

# left_out PMU/NAME REASON_PATTERN
left_out()
{
	[[ ! -e $PMUS/${1/\//\/events\/} ]] || fail "$1 is published"
	expect_match "$(grep "^$1"$'\t' "$LEFT_OUT" | cut -f 2)" "$2" "$1"
}

# programs PERF EVENT MSR_PATTERN VALUE MASK
programs()
{
	labctl record
	PERF=$1 perf_stat -a -e "$2" true
	wrote "${@:3}"
}

late_uncore_driver()
{
	module_restore_later
	module_unload
	modprobe -r intel_uncore
	module_load
	left_out iio_custom_cha/intel.unc_cha_clockticks 'no PMU uncore_cha'
	modprobe intel_uncore
	expect_eq "$(<"$PMUS/iio_custom_cha/events/intel.unc_cha_tor_inserts.hit")" \
		event=0x35,umask=0x100,named=0x1
	expect_eq "$(grep -c ^iio_custom_cha/ "$LEFT_OUT")" 0
}

core_only()
{
	expect_eq "$(pmus_with_aliases)" cpu
	programs perf-6.12 cpu/l1d.replacement/ '.*' 0x151 0xffff
}

nothing()
{
	expect_eq "$(published)$(<"$LEFT_OUT")" ""
}

case $LAB_MACHINE/$LAB_KERNEL in
icx/*)
	tap_test "aliases= trims the catalogue" parameter_trims
	tap_test "aliases= refuses a typo" parameter_refuses_a_typo
	tap_test "an MSR unit is summed" sums_boxes cha unc_cha_requests.reads 0x50 0x03
	tap_test "an MMIO unit is summed" sums_boxes imc unc_m_cas_count.rd 0x04 0x0f
	tap_test "a PCI unit is summed" sums_boxes m2m unc_m2m_tag_hit.nm_rd_hit_clean 0x2c 0x01
	tap_test "a fixed counter is summed" sums_boxes imc unc_m_hclockticks 0xff 0
	tap_test "a unit's events appear when its driver loads" late_uncore_driver
	tap_test "an event that needs a filter is left out" \
		left_out iio_custom_irp/intel.unc_i_transactions.orderingq needs-filter
	;;
skx/*)
	tap_test "a scale and a unit apply" scale_applies
	tap_test "a CHA filter reaches the second filter register" \
		programs perf iio_custom_cha/intel.unc_cha_tor_inserts.ia_miss_drd/ 0xe06 0x40433
	;;
knl/*)
	tap_test "offcore bits that the kernel refuses are left out" \
		left_out cpu/offcore_response.any_data_rd.ddr 'cannot program .*config1=0x181803091'
	tap_test "a template is left out" left_out cpu/offcore_response template
	tap_test "perf 7.3 gets a corrected encoding by its second name" \
		programs perf-7.3 intel.cpu_clk_unhalted.ref '0x18[67]' 0x13c 0xffff
	;;
lnl/6.1)
	tap_test "a kernel that does not know the core types gets no names" \
		left_out cpu_core/dtlb_load_misses.stlb_hit 'no PMU cpu_core'
	;;
gnr/6.1)
	tap_test "a term that the kernel lacks leaves the event out" \
		left_out cpu/ocr.demand_rfo.any_response 'no term offcore_rsp'
	tap_test "so does a fixed counter that it does not know" \
		left_out cpu/inst_retired.prec_dist 'cannot program'
	;;
icx-vm/*) tap_test "a virtual machine has the core names" core_only ;;
unknown/*) tap_test "an unknown CPU has no names" nothing ;;
*) tap_skip_all "has no case for $LAB_MACHINE on $LAB_KERNEL" ;;
esac
tap_done
