#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# What cannot be done gives one line of advice and a non-zero status.

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
drive=${drives[0]}

# each_counting_command STATUS REGEX [WRAPPER...]
each_counting_command()
{
	refused "$@" iio-custom stat -- true
	refused "$@" iio-custom top
	refused "$@" iio-custom export -o "$scratch/x.prom"
	refused "$@" iio-custom check "$drive"
}

no_module()
{
	module_restore_later
	module_unload
	each_counting_command 1 "modprobe iio_custom"
	refused 1 "modprobe iio_custom" iio-custom list
	refused 1 "modprobe iio_custom" iio-custom events
}

no_permission()
{
	local nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups)

	cp "$(command -v iio-custom)" "$scratch"
	chmod 755 "$scratch"
	PATH=$scratch:$PATH
	each_counting_command 1 "no permission.*run as root" "${nobody[@]}"
	"${nobody[@]}" iio-custom list
	expect_match "$("${nobody[@]}" iio-custom events ib_write 2>&1)" "event=0x83.*run as root"
}

the_units_capabilities_suffice()
{
	local capabilities

	capabilities=$(sed -n 's/^CapabilityBoundingSet=//p' "$SOURCE/iio-custom-export.service.in")
	capabilities=${capabilities,,}
	capabilities=${capabilities//cap_/+}
	setpriv --bounding-set="-all,${capabilities// /,}" iio-custom stat -- true
}

unknown_devices()
{
	local name

	for name in nvme99n1 /dev/nothing 0000:17:1f.7 "$drive.0" 0:0:0:0.0 100:00.0 "" $'\e[2J\n'; do
		refused 1 "is not a device of this machine: 'iio-custom list'" \
			iio-custom stat "$name" -- true
	done
	refused 1 "is not a device" iio-custom list nothing
	refused 1 "is not a device" iio-custom check nothing
	refused 1 "is not a PCI device" iio-custom top lo
	refused 1 "is not a drive" iio-custom check "${port[$drive]}"
	refused 1 "is on no known port" iio-custom stat 0000:00:00.0
	for name in up ib_write,up "" ib_write.scale ../type; do
		refused 2 "is not a direction or a portable event" iio-custom stat -e "$name"
	done
	refused 1 "no event matches" iio-custom events no_such_event
}

unusable_output()
{
	refused 1 "needs a terminal" iio-custom top
	refused 1 "cannot write .*textfile directory" iio-custom export -o "$scratch/absent/x.prom"
	refused 1 "cannot write" iio-custom stat -o "$scratch/absent/x" -- true
	refused 1 "cannot write" iio-custom stat --svg "$scratch/absent/x" -- true
}

tap_test "no module" no_module
tap_test "no permission" no_permission
tap_test "the systemd unit's capabilities suffice" the_units_capabilities_suffice
tap_test "unknown devices and events" unknown_devices
tap_test "unusable output" unusable_output
tap_done
