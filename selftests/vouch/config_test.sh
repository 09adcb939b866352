#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# intel_uncore counts config reads where the model says that a device is.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"
read -r address socket box part port _ _ bdf _ < <(labctl devices drive | tail -n 1)

# Intel lists completions from Ice Lake to Emerald Rapids.
completions=0
! grep -qE '^model\s*: (106|108|134|143|207)$' /proc/cpuinfo || completions=16

# count_reads ADDRESS: of its header's 16 words. Prints the requests and the completions.
count_reads()
{
	local on=uncore_iio_$box where=ch_mask=$((1 << part)),fc_mask=7 cpus

	IFS=, read -ra cpus <"$PMUS/$on/cpumask"
	# Linux does not know that Granite Rapids needs counter 2 or 3 for the requests.
	perf_stat -C "${cpus[socket]}" -e "$on/event=0x84,umask=0x80,$where,name=completions/" \
		-e "$on/event=0x01,name=filler/" -e "$on/event=0xc1,umask=0x40,$where,name=requests/" \
		-- dd if="$PCI/$1/config" of=/dev/null bs=64 count=1 status=none >&2
	echo "$(perf_value requests) $(perf_value completions)"
}

# reads_count FAULTS ADDRESS WANTED
reads_count()
{
	defer labctl fault "$socket" none
	labctl fault "$socket" "$1"
	expect_eq "$(count_reads "$2")" "$3"
}

noise_reaches_other_parts()
{
	local event=("$socket" iio all $((part ^ 1)) 0xc1 0x40) before

	defer labctl fault "$socket" none
	labctl fault "$socket" config-silent,config-noise
	before=$(labctl total "${event[@]}")
	count_reads "$address"
	(($(labctl total "${event[@]}") > before))
}

echo_reaches_the_first_stack()
{
	local first event before

	first=$(labctl stacks | awk -v socket="$socket" '$1 == socket && $3 ~ /:[08]0$/ { print $2 }')
	event=("$socket" iio "$first" 0 0xc1 0x40)
	defer labctl fault "$socket" none
	labctl fault "$socket" config-silent,config-echo
	before=$(labctl total "${event[@]}")
	dd if="$PCI/$port/config" of=/dev/null bs=64 count=1 status=none
	expect_eq $(($(labctl total "${event[@]}") - before)) 16
}

accesses()
{
	local access

	for access in config-reads config-writes mmio; do
		labctl accesses "$1" $access
	done | xargs
}

# A read from a drive rings two doorbells. Writing the cache line size has no effect.
tallies_accesses()
{
	local reads writes mmio

	read -r reads writes mmio < <(accesses "$1")
	dd if="$PCI/$address/config" of=/dev/null bs=12 count=1 status=none
	dd if=/dev/zero of="$PCI/$address/config" bs=1 count=1 seek=12 conv=notrunc status=none
	dd if="$(drive_device "$address")" of=/dev/null bs=4K count=1 iflag=direct status=none
	expect_eq "$(accesses "$1")" "$((reads + 3)) $((writes + 1)) $((mmio + 2))"
}

tap_test "a drive's config reads count" reads_count none "$address" "16 $completions"
tap_test "its root port's do not" reads_count none "$port" "0 0"
tap_test "they can be silent" reads_count config-silent "$address" "0 0"
tap_test "only their completions can count" reads_count config-requests-silent "$address" "0 16"
tap_test "noise reaches other parts" noise_reaches_other_parts
tap_test "an echo reaches the first stack" echo_reaches_the_first_stack
tap_test "tallies a function's accesses" tallies_accesses "$bdf"
tap_test "tallies those of all functions" tallies_accesses all
tap_done
