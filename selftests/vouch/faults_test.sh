#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What the lab breaks on purpose is broken for intel_uncore too. Run with --no-uncore.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

refuses_to_load()
{
	expect_failure 'No such device' modprobe intel_uncore
}

# with_fault FAULT COMMAND...: on both sockets
with_fault()
{
	local socket

	for socket in 0 1; do
		labctl fault $socket "$1"
		defer labctl fault $socket none
	done
	"${@:2}"
}

names_no_root_bus()
{
	local file=$PMUS/uncore_iio_1/die0

	modprobe intel_uncore
	defer modprobe -r intel_uncore
	[[ -d ${file%/*} && ! -e $file ]]
}

case $LAB_MACHINE in
icx-vm | unknown) tap_test "intel_uncore refuses this machine" refuses_to_load ;;
skx | icx) tap_test "a failed bus map names no root bus" with_fault bus-map names_no_root_bus ;;
*) tap_test "a corrupt discovery table is refused" with_fault discovery refuses_to_load ;;
esac
tap_done
