#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Events whose bits are known from elsewhere: known/MACHINE lists them. perf 6.1
# judges, as it prefers sysfs to its own tables and predates most of these CPUs.

# shellcheck source=selftests/aliases/common.sh
. "${0%/*}/common.sh"

[[ -e ${0%/*}/known/${LAB_MACHINE-none} ]] || tap_skip_all "needs a lab machine with a list"
known=$(grep -v '^#' "${0%/*}/known/$LAB_MACHINE")

# What the kernel adds to a control register: user, kernel, interrupt and enable
readonly CONTROL_FLAGS=0x530000
# What marks an alias of our own PMUs
readonly NAMED=$((1 << 22))

all_have_their_bits()
{
	local pmu name config config1 events wanted

	for pmu in $(cut -d ' ' -f 1 <<<"$known" | uniq); do
		events=() wanted=()
		while read -r _ name config config1; do
			[[ -e $PMUS/$pmu/events/$name ]] || fail "no alias $pmu/$name"
			events+=(-e "$pmu/$name/")
			[[ $pmu == cpu* ]] || printf -v config %#x $((config | NAMED))
			[[ $config1 == 0 ]] || config+=" bp_addr config1 $config1"
			wanted+=(" type $(<"$PMUS/$pmu/type") config $config")
		done < <(grep "^$pmu " <<<"$known")

		diff <(printf '%s\n' "${wanted[@]}" | first_of_each) \
			<(attributes perf-6.1 stat -a "${events[@]}" true)
		note "$pmu: ${#wanted[@]} events"
	done
}

# reaches_register NAME_PATTERN
reaches_register()
{
	local pmu name config config1

	read -r pmu name config config1 < <(grep -E "^$1 " <<<"$known")
	labctl record
	PERF=perf-6.1 perf_stat -a -e "$pmu/$name/" true
	wrote '.*' "$config" "~$CONTROL_FLAGS"
	[[ $config1 == 0 ]] || wrote "$(printf %#x $((0x1a5 + (config >> 8))))" "$config1"
}

tap_test "every known event is an alias with its bits" all_have_their_bits

case $LAB_MACHINE in
lnl) sample=('cpu_core dtlb_load_misses.stlb_hit' 'cpu_atom dtlb_load_misses.stlb_hit_lgpg') ;;
knl) sample=('cpu baclears.cond' 'cpu page_walks.d_side_walks'
	'cpu offcore_response_0.demand_rfo' 'cpu offcore_response_0.partial_writes') ;;
grr) sample=('iio_custom intel.unc_iio_comp_buf_inserts.cmpd.part0') ;;
icx) sample=('iio_custom intel.pcm.ob_read.part3' 'iio_custom intel.pcm.512g_cache_hit.total') ;;
esac
for event in "${sample[@]}"; do
	tap_test "$event reaches its register" reaches_register "$event"
done
tap_done
