# SPDX-License-Identifier: GPL-2.0
# With numa=off every socket is in node 0, and perf adds them up in one row.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

each_drive_is_counted_in_its_node()
{
	local socket box part bdf event

	expect_eq "$(</sys/devices/system/node/online)" 0 nodes
	while read -r _ socket box part _ _ _ bdf _; do
		event=iio_custom/ib_write,bdf=$bdf/
		PERF=$1 perf_stat -a --per-node -e "$event" -- \
			labctl inject "$socket" iio "$box" "$part" 0x83 0x01 1000 </dev/null
		expect_eq "$(perf_value "$event" N0)" 4000 "socket $socket"
	done < <(labctl devices drive | awk '/present/ && !seen[$2]++')
}

for release in 6.1 6.12 7.3; do
	tap_test "perf $release counts a device with --per-node" \
		each_drive_is_counted_in_its_node "perf-$release"
done
tap_done
