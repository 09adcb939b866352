#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Linux finds exactly the PCI devices that the model says are there.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

agrees_with_sysfs()
{
	local wanted found

	wanted=$(labctl devices | awk '$9 == "present" { print $1, $5, $2 }' | sort)
	# ADDRESS, its ancestor on the nearest root bus, and its node
	found=$(paste -d / <(realpath "$PCI"/*) <(cat "$PCI"/*/numa_node) | awk -F / '{
		for (i = 1; i < NF; i++) if ($i ~ /^pci/) port = $(i + 1)
		print $(NF - 1), port, $NF }' | sort)
	diff <(echo "$wanted") <(echo "$found")
}

# Sets address, socket, box, part and bdf.
find_device()
{
	read -r address socket box part _ _ _ bdf _ < <(labctl devices | awk -v n="$1" '$7 == n')
}

# drive_moves_data NAME
drive_moves_data()
{
	local event before

	find_device "$1"
	for _ in {1..300}; do
		[[ ! -b $(drive_device "$address") ]] || break
		sleep 0.1
	done
	event=("$socket" iio "$box" "$part" 0x83 0x01)
	before=$(labctl total "${event[@]}")
	drive_read "$address" 8
	expect_near $((($(labctl total "${event[@]}") - before) * 4)) $((8 * MIB)) 2
}

write_to()
{
	echo "$2" >"$1"
}

adds_vfs()
{
	find_device pf
	defer write_to "$PCI/$address/sriov_numvfs" 0
	write_to "$PCI/$address/sriov_numvfs" 2
	expect_eq "$(labctl devices vf | grep -c present)" 2
	agrees_with_sysfs
}

adds_a_drive()
{
	find_device late
	defer labctl unplug "$bdf"
	labctl plug "$bdf"
	write_to /sys/bus/pci/rescan 1
	defer write_to "$PCI/$address/remove" 1
	agrees_with_sysfs
	drive_moves_data late
}

# nic_bytes NAME UMASK
nic_bytes()
{
	find_device "$1"
	echo $(($(labctl total "$socket" iio "$box" "$part" 0x83 "$2") * 4))
}

nics_move_data()
{
	local name links=() sent received

	modprobe e1000e
	defer modprobe -r e1000e
	for name in eth0 eth1; do
		find_device $name
		links+=("$(ls "$PCI/$address/net")")
		ip link set "${links[-1]}" up
	done
	ip address add 192.0.2.1/24 dev "${links[0]}"
	ip neighbour add 192.0.2.2 lladdr ff:ff:ff:ff:ff:ff dev "${links[0]}"
	for _ in {1..300}; do
		[[ $(cat "/sys/class/net/${links[0]}/operstate" \
			"/sys/class/net/${links[1]}/operstate") != $'up\nup' ]] || break
		sleep 0.1
	done

	sent=$(nic_bytes eth0 0x04) received=$(nic_bytes eth1 0x01)
	dd if=/dev/zero bs=1400 count=100 status=none >/dev/udp/192.0.2.2/9
	# Headers and descriptors come on top.
	expect_between $(($(nic_bytes eth0 0x04) - sent)) 140000 160000 sent
	expect_between $(($(nic_bytes eth1 0x01) - received)) 140000 160000 received
}

finds_drives_behind_vmd()
{
	modprobe vmd
	defer modprobe -r vmd
	agrees_with_sysfs
	drive_moves_data vmd1
}

case $LAB_MACHINE in
*-vmd) tap_test "finds the drives behind VMD" finds_drives_behind_vmd ;;
*) tap_test "finds each device at its port and node" agrees_with_sysfs ;;&
icx-mixed)
	tap_test "adds VFs" adds_vfs
	tap_test "adds a drive" adds_a_drive
	tap_test "what NICs send and receive counts" nics_move_data
	;;
esac
tap_done
