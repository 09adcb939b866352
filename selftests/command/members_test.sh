#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Names that stand for other devices, on icx-mixed

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh"

read_lab_drives
mapfile -t crowd < <(crowded_stack)
export DM_DISABLE_UDEV=1

# devices_of NAME...: the "devices" of each row
devices_of()
{
	iio-custom stat --json -e ib_write -I 1 -n 1 "$@" | jq -r '.devices | join("+")' | xargs
}

# The lab's drives forget what is written, so the array has no superblocks.
make_raid()
{
	local md=/sys/block/md0/md slot=0 drive disk

	modprobe raid0
	echo md0 >/sys/module/md_mod/parameters/new_array
	defer eval "echo clear >$md/array_state"
	echo none >$md/metadata_version
	echo raid0 >$md/level
	echo 262144 >$md/chunk_size
	echo ${#crowd[@]} >$md/raid_disks
	for drive in "${crowd[@]}"; do
		disk=$(disk_of "$drive")
		cat "/sys/block/$disk/dev" >$md/new_dev
		echo 1048576 >"$md/dev-$disk/size"
		echo $((slot++)) >"$md/dev-$disk/slot"
	done
	echo active >$md/array_state
}

# make_mapped NAME: from the table on standard input
make_mapped()
{
	modprobe dm-mod
	dmsetup create "$1"
	defer dmsetup remove --retry "$1"
}

bytes_read()
{
	awk -v disk="$1" '$3 == disk { printf "%.0f\n", $6 * 512 }' /proc/diskstats
}

a_raid_agrees_with_diskstats()
{
	local csv each disk counted
	local -A before

	make_raid
	for each in "${crowd[@]}" sum; do
		[[ $each == sum ]] && disk=md0 || disk=$(disk_of "$each")
		before[$each]="$disk $(bytes_read "$disk")"
	done
	csv=$(iio-custom stat --csv md0 "${crowd[0]}" -- \
		dd if=/dev/md0 of=/dev/null bs=256k count=258 iflag=direct status=none)
	for each in "${crowd[@]}" sum; do
		disk=${before[$each]% *}
		counted=$(csv_field "$csv" "$each" to_host bytes)
		each=$(($(bytes_read "$disk") - ${before[$each]#* }))
		note "$disk: diskstats $each, stat $counted"
		expect_near "$counted" "$each" 1 "$disk"
	done
	expect_near "$counted" $((258 * MIB / 4)) 1
	expect_match "$(iio-custom stat /dev/md0 -- true 2>/dev/null | tail -1)" " sum +/dev/md0 "
}

mapped_devices_lead_to_their_drives()
{
	local name all

	make_raid
	make_mapped top <<<"0 8192 linear /dev/md0 0"
	all="${crowd[*]} $(IFS=+; echo "${crowd[*]}")"
	for name in /dev/mapper/top top dm-0 /dev/dm-0; do
		expect_eq "$(devices_of $name)" "$all" $name
	done
	refused 1 "several paths or members" iio-custom check top
}

# A disk that holds a file system: memory, and after that a drive
make_disk()
{
	local loop

	modprobe loop
	truncate -s 128M "$scratch/$1"
	loop=$(losetup -f --show "$scratch/$1")
	defer losetup -d "$loop"
	make_mapped "$1" <<-EOF
		0 262144 linear $loop 0
		262144 8 linear $(drive_device "$2") 0
	EOF
}

mount_on()
{
	mkdir "$2"
	defer rmdir "$2"
	mount "$1" "$2"
	defer umount "$2"
}

a_path_leads_to_its_drive()
{
	local dir="$scratch/my data" name

	make_disk one "${crowd[1]}"
	mkfs.ext4 -q /dev/mapper/one 8M
	mount_on /dev/mapper/one "$dir"
	touch "$dir/file"
	for name in "$dir" "$dir/file"; do
		expect_eq "$(devices_of "$name" 2>"$scratch/err")" "${crowd[1]}" "$name"
	done
	expect_match "$(<"$scratch/err")" "not counted: loop[0-9]+ is not a PCI device"
	expect_eq "$(cd "$dir" && devices_of file 2>/dev/null)" "${crowd[1]}"
	refused 1 "is not on a local disk" iio-custom stat /proc
}

btrfs_leads_to_all_its_drives()
{
	make_disk first "${crowd[0]}"
	make_disk second "${crowd[2]}"
	modprobe btrfs
	mkfs.btrfs -q -K -b 120M -d single -m single /dev/mapper/{first,second}
	mount_on /dev/mapper/first "$scratch/pool"
	expect_eq "$(devices_of "$scratch/pool" 2>/dev/null | cut -d ' ' -f 1,2)" \
		"${crowd[0]} ${crowd[2]}"
	expect_eq "$(iio-custom stat --json -e ib_write "$scratch/pool" -- true 2>/dev/null |
		jq 'select(.port == "sum").bytes')" null "a sum that lacks a member"
}

character_devices_lead_to_their_drive()
{
	local disk

	disk=$(disk_of "${crowd[2]}")
	expect_eq "$(devices_of "/dev/ng${disk#nvme}" "ng${disk#nvme}" "/dev/${disk%n1}")" "${crowd[2]}"
}

# Sets $nics and $interfaces.
make_bond()
{
	local nic

	modprobe e1000e
	defer modprobe -r e1000e
	modprobe bonding max_bonds=0
	ip link add bond0 type bond mode balance-rr
	defer ip link del bond0
	nics=("$(address_of eth0)" "$(address_of eth1)")
	for nic in "${nics[@]}"; do
		interfaces+=("$(ls "$PCI/$nic/net")")
		ip link set "${interfaces[-1]}" master bond0
	done
}

interfaces_lead_to_their_adapters()
{
	local name long=the-uplink-to-the-second-switch

	make_bond
	ip link add link bond0 name bond0.7 type vlan id 7
	ip link add br0 type bridge
	defer ip link del br0
	ip link add guest0 master br0 type veth peer name guest1
	defer ip link del guest0
	ip link set bond0.7 master br0
	for name in bond0 bond0.7 br0; do
		expect_eq "$(devices_of $name 2>&1)" "${nics[*]} ${nics[0]}+${nics[1]}" $name
	done
	ip link property add dev "${interfaces[1]}" altname $long
	expect_eq "$(devices_of $long)" "${nics[1]}"
	refused 1 "is not a PCI device" iio-custom stat guest0
}

sent()
{
	cat "/sys/class/net/$1/statistics/tx_bytes"
}

has_carrier()
{
	[[ $(<"/sys/class/net/$1/carrier") == 1 ]]
}

# A frame of 9 kB costs under 1% in descriptors and doorbells, its own and its receiver's.
a_bond_agrees_with_its_members()
{
	local pktgen=/proc/net/pktgen before=() all=0 i setting csv bytes

	make_bond
	ip link set bond0 mtu 9000 up
	modprobe pktgen
	defer modprobe -r pktgen
	echo add_device bond0 >$pktgen/kpktgend_0
	for setting in "count 2000" "pkt_size 9000" "delay 200000" "dst_mac 02:00:00:00:00:01"; do
		echo "$setting" >$pktgen/bond0
	done
	for i in 0 1; do
		eventually has_carrier "${interfaces[i]}"
		before[i]=$(sent "${interfaces[i]}")
	done
	csv=$(iio-custom stat --csv bond0 -- sh -c "echo start >$pktgen/pgctrl; sleep 0.5")
	for i in 0 1; do
		bytes=$(($(sent "${interfaces[i]}") - before[i]))
		all=$((all + bytes))
		note "${interfaces[i]}: sent $bytes, stat $(csv_field "$csv" "${nics[i]}" to_device bytes)"
		expect_near "$(csv_field "$csv" "${nics[i]}" to_device bytes)" "$bytes" 1
	done
	expect_near "$all" 18000000 1 "what the members sent"
	expect_near "$(csv_field "$csv" sum to_device bytes)" "$all" 1
}

the_exporter_names_members_and_sums_nothing()
{
	local file=$scratch/x.prom

	make_raid
	in_background iio-custom export -I 200 -o "$file" md0
	eventually grep -qs "bytes_total.*to_host" "$file"
	expect_eq "$(grep -c "bytes_total.*to_host" "$file")" ${#crowd[@]}
	expect_eq "$(grep -c 'member_info{of="md0"' "$file")" ${#crowd[@]}
	promtool check metrics <"$file"
}

tap_test "RAID 0 agrees with /proc/diskstats" a_raid_agrees_with_diskstats
tap_test "mapped devices lead to their drives" mapped_devices_lead_to_their_drives
tap_test "a mount point or file leads to its drive" a_path_leads_to_its_drive
tap_test "btrfs leads to all its drives" btrfs_leads_to_all_its_drives
tap_test "character devices lead to their drive" character_devices_lead_to_their_drive
tap_test "a bond, VLAN, bridge or other name leads to its adapters" interfaces_lead_to_their_adapters
tap_test "a bond agrees with its members' statistics" a_bond_agrees_with_its_members
tap_test "the exporter names the members, and sums nothing" the_exporter_names_members_and_sums_nothing
tap_done
