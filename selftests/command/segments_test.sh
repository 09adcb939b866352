#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Bus numbers that repeat in another PCI segment, on icx-4s

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives

the_domain_tells_twins_apart()
{
	local near far csv

	near=$(address_of a)
	far=$(address_of e)
	expect_eq "${far#*:}" "${near#*:}"
	refused 1 "several PCI domains" iio-custom stat "${far#*:}" -- true

	as_command drive_read "$far" 16
	csv=$(iio-custom stat --csv -e ib_write -- "${workload[@]}")
	expect_near "$(csv_field "$csv" "$far" ib_write bytes)" $((16 * MIB)) 1
	expect_eq "$(csv_field "$csv" "$near" ib_write bytes)" 0
}

tap_test "the domain tells twins apart" the_domain_tells_twins_apart
tap_done
