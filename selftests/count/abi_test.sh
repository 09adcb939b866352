#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The module's sysfs files against Documentation/ABI.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || [[ -d $PMUS/iio_custom ]] || tap_skip_all "needs a Xeon with iio_custom loaded"

# Each entry's path as a regular expression. The core PMU's directory is the kernel's.
documented=$(sed -n '/iio_custom/ { s/\./\\./g; s/<[^>]*>/[^\/]+/g; s/^What:\s*//p }' \
	"${0%/*}"/../../Documentation/ABI/*/*)

# MODE PATH, less what the perf and driver cores put in every PMU's directory
files=$(find "$PMUS"/iio_custom*/ /sys/module/iio_custom/parameters -name power -prune -o \
	-type f ! -name type ! -name uevent ! -name perf_event_mux_interval_ms -printf '%m %p\n')
paths=$(cut -d ' ' -f 2 <<<"$files")

each_file_is_documented()
{
	expect_eq "$(grep -vxEf <(echo "$documented") <<<"$paths")" ""
}

each_entry_has_a_file()
{
	local entry

	require_lab
	expect_match "$documented" identifier
	while read -r entry; do
		# This machine refuses no port.
		[[ $entry != */refused_ports/* ]] || continue
		grep -qxE "$entry" <<<"$paths" || fail "no file for $entry"
	done <<<"$documented"
}

each_file_is_one_line_and_only_the_map_is_writable()
{
	expect_eq "$(grep -v '^444 ' <<<"$files")" "644 /sys/module/iio_custom/parameters/stack_map"
	expect_eq "$(grep "^$PMUS/iio_custom/" <<<"$paths" | grep -v /intel | xargs wc -l |
		awk '$1 != 1 && $2 != "total"')" ""
}

tap_test "each file is documented" each_file_is_documented
tap_test "each entry has a file" each_entry_has_a_file
tap_test "each file is one line, and only the map is writable" \
	each_file_is_one_line_and_only_the_map_is_writable
tap_done
