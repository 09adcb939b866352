#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Loading and unloading on a Xeon.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

the_source_follows_the_kernel()
{
	local masks=("$PMUS"/uncore_iio_[0-9]*/format/ch_mask) source=direct

	[[ ! -e ${masks[0]} ]] || source=borrowed
	expect_eq "$(<"$PMUS/iio_custom/caps/source")" "$source"
}

cpumask_has_one_cpu_a_socket()
{
	local range cpu sockets=

	for range in $(tr , ' ' <"$PMUS/iio_custom/cpumask"); do
		for cpu in $(seq "${range%-*}" "${range#*-}"); do
			sockets+=$(<"/sys/devices/system/cpu/cpu$cpu/topology/physical_package_id")
		done
	done
	expect_eq "$sockets" "$(labctl stacks | cut -d' ' -f1 | sort -u | tr -d '\n')"
}

an_open_event_holds_the_module()
{
	module_restore_later
	perf_stat -e iio_custom/ib_write/ -- sh -c 'rmmod iio_custom; true'
	expect_match "$perf_table" "in use"
	module_unload
}

unloading_leaves_nothing()
{
	local accesses

	module_restore_later
	perf_stat -e iio_custom/ib_write/ -- true
	module_unload
	expect_eq "$(find "$PMUS/" /sys/devices /sys/devices/platform /sys/kernel/debug \
		-maxdepth 1 -name '*iio_custom*')" ""

	# Longer than the poll's period
	accesses="$(labctl tally iio-reads) $(labctl tally iio-writes)"
	sleep 1.5
	expect_eq "$(labctl tally iio-reads) $(labctl tally iio-writes)" "$accesses"

	module_load
	perf_stat -e iio_custom/ib_write/ -- labctl inject 0 iio 0 0 0x83 1 1000
	expect_eq "$(perf_value iio_custom/ib_write/)" 4000
}

loading_and_unloading_write_no_register()
{
	local writes

	module_restore_later
	writes=$(labctl tally uncore-writes)
	module_reload aliases=all measure=0
	module_unload
	expect_eq "$(labctl tally uncore-writes)" "$writes"
}

tap_test "the source follows the kernel" the_source_follows_the_kernel
tap_test "cpumask has one CPU a socket" cpumask_has_one_cpu_a_socket
tap_test "an open event holds the module" an_open_event_holds_the_module
tap_test "unloading leaves nothing" unloading_leaves_nothing
tap_test "without measuring, loading and unloading write no register" \
	loading_and_unloading_write_no_register
tap_done
