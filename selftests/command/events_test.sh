#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# "events" against sysfs and debugfs

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
readonly LEFT_OUT=/sys/kernel/debug/iio_custom/left_out

prints_encodings()
{
	expect_match "$(iio-custom events /IB_WRITE/)" \
		"^iio_custom/ib_write/ +event=0x83,umask=0x0?1,named=0x1  \(a count is 4 Bytes\)\$"
	expect_match "$(iio-custom events 'dtlb_load*stlb_hit')" \
		"^cpu/dtlb_load_misses.stlb_hit/ +event=0x0?8,umask=0x20"
}

lists_every_alias()
{
	local wanted

	wanted=$(cd "$PMUS" && find cpu/events iio_custom*/events -type f ! -name '*.scale' \
		! -name '*.unit' | sed 's|/events||; s|$|/|' | sort)
	expect_eq "$(iio-custom events | grep -v 'left out: ' | cut -d' ' -f1 | sort)" "$wanted"
}

says_why_one_is_left_out()
{
	local alias reason

	read -r alias reason <"$LEFT_OUT"
	expect_eq "$(iio-custom events "$alias/" | tr -s ' ')" "$alias/ left out: $reason"
}

tap_test "prints encodings" prints_encodings
tap_test "lists every alias" lists_every_alias
tap_test "says why one is left out" says_why_one_is_left_out
tap_done
