#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The kernel's own intel_uncore finds each machine as its description says.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"
boxes=$(labctl stacks | cut -d ' ' -f 2 | sort -nu)

# die_name SOCKET: as perf has it. Each of the lab's sockets is a die and a NUMA node.
die_name()
{
	local cpus=(/sys/devices/system/node/node"$1"/cpu[0-9]*/topology)

	echo "S$(<"${cpus[0]}/physical_package_id")-D$(<"${cpus[0]}/die_id")"
}

# slot_of SOCKET BOX
slot_of()
{
	labctl stacks | awk -v socket="$1" -v box="$2" '$1 == socket && $2 == box { print $8 }'
}

lists_the_boxes()
{
	local pmus=("$PMUS"/uncore_iio_[0-9]*)

	expect_eq "$(printf '%s\n' "${pmus[@]##*_}" | sort -n)" "$boxes"
}

names_the_root_buses()
{
	local socket box root_bus _

	while read -r socket box root_bus _; do
		# Linux shows bus 0 for a box without a stack.
		expect_eq "$(<"$PMUS/uncore_iio_$box/die$socket")" "${root_bus/none/0000:00}" \
			"box $socket.$box"
	done < <(labctl stacks)
}

# counts_a_read ADDRESS SOCKET BOX PART: there, and on no other socket, box or part
counts_a_read()
{
	local box events=() data=event=0x83,umask=1,fc_mask=7 mask=$((1 << $4)) total=0 slot

	for box in $boxes; do
		events+=(-e "uncore_iio_$box/$data,ch_mask=0xff,name=box$box/")
	done
	slot=$(slot_of "$2" "$3")
	as_command drive_read "$1" 8
	perf_stat -a --per-die "${events[@]}" -e "uncore_iio_$3/$data,ch_mask=$mask,name=part/" \
		-e "uncore_iio_free_running_$slot/event=0xff,umask=$((0x20 + $4)),name=free/" \
		-- "${workload[@]}"
	expect_near $(($(perf_value part "$(die_name "$2")") * 4)) $((8 * MIB)) 1
	expect_near $(($(perf_sum free) * free_running_bytes)) $((8 * MIB)) 1 "free-running"
	for box in $boxes; do
		total=$((total + $(perf_value "box$box" | awk '{ n += $1 } END { print n }')))
	done
	expect_eq "$total" "$(perf_value part "$(die_name "$2")")" "all boxes"
}

# counts_a_write ADDRESS SOCKET BOX PART: each of 64 commands rings two doorbells
counts_a_write()
{
	local mask=fc_mask=7,ch_mask=$((1 << $4))

	perf_stat -a -e "uncore_iio_$3/event=0x83,umask=4,$mask,name=data/" \
		-e "uncore_iio_$3/event=0x84,umask=4,$mask,name=transactions/" \
		-e "uncore_iio_$3/event=0xc0,umask=1,$mask,name=doorbells/" \
		-- dd if=/dev/zero of="$(drive_device "$1")" bs=64K count=64 oflag=direct status=none
	expect_near $(($(perf_value data) * 4)) $((4 * MIB)) 1
	expect_near $(($(perf_value transactions) * 64)) $((4 * MIB)) 1 transactions
	expect_eq "$(perf_value doorbells)" 128
}

# free_runs SOCKET BOX PART UMASK EVENT...: each event happens 1001 times, eight times over
free_runs()
{
	local commands='' event

	for event in "${@:5}"; do
		commands+="labctl inject $1 iio $2 $3 ${event/\// } 1001;"
	done
	perf_stat -a -e "uncore_iio_free_running_$(slot_of "$1" "$2")/event=0xff,umask=$4,name=it/" \
		-- sh -c "for _ in 1 2 3 4 5 6 7 8; do $commands done"
	expect_eq $(($(perf_value it) * free_running_bytes)) $((8 * 1001 * 4 * ($# - 4)))
}

# counts_in_unit UNIT CODE UMASK: in the last box of the last socket
counts_in_unit()
{
	local socket box

	socket=$(labctl stacks | awk 'END { print $1 }')
	box=$(labctl boxes "$socket" "$1" | tail -n 1)
	perf_stat -a --per-die -e "uncore_$1_$box/event=$2,umask=$3,name=it/" \
		-- labctl inject "$socket" "$1" "$box" - "$2" "$3" 5000000000
	expect_eq "$(perf_value it "$(die_name "$socket")")" 5000000000
	expect_eq "$(perf_sum it)" 5000000000
}

# iostat_shows ADDRESS ROOT_PORT: alone, as the sockets' rows would compete for counters
iostat_shows()
{
	local table

	as_command drive_read "$1" 8
	table=$(perf iostat "${2%:*}" -- "${workload[@]}" 2>&1)
	expect_eq "$(awk '/^0/ && $3 { print $1, $3 }' <<<"$table")" "${2%:*} 8"
}

free_running_bytes=32
! grep -q '^model\s*: 85$' /proc/cpuinfo || free_running_bytes=4

tap_test "lists the IIO boxes" lists_the_boxes
mapfile -t drives < <(labctl devices drive)
for drive in "${drives[@]}"; do
	read -r address socket box part port _ name _ <<<"$drive"
	[[ -e $PCI/$address ]] || continue
	place=("$address" "$socket" "$box" "$part")
	last=("$address" "$port")
	tap_test "counts a read from drive $name" counts_a_read "${place[@]}"
done
tap_test "counts a write and its doorbells" counts_a_write "${place[@]}"
tap_test "a free-running counter sees all that a port sends" \
	free_runs "${place[@]:1}" $((0x20 + place[3])) 0x83/0x01 0x83/0x02 0x83/0x80
((free_running_bytes != 4)) || tap_test "Skylake's other one sees all that it receives" \
	free_runs "${place[@]:1}" $((0x24 + place[3])) 0x83/0x04 0x83/0x08 0xc0/0x01 0xc0/0x02

# Linux has a map of its own for these alone.
case $LAB_MACHINE in
icx-d*) ;;
# perf iostat counts parts 0 to 3, and Snow Ridge's ports are on 4 to 7.
snr*) tap_test "names the root buses" names_the_root_buses ;;
skx | clx-ap | icx*)
	tap_test "names the root buses" names_the_root_buses
	tap_test "perf iostat shows a read under its root bus" iostat_shows "${last[@]}"
	;;
esac

tap_test "counts in a CHA" counts_in_unit cha 0x35 0x21
tap_test "counts in an IRP" counts_in_unit irp 0x11 0x08
if [[ $(labctl boxes 0 imc) ]]; then
	tap_test "counts in a memory controller" counts_in_unit imc 0x04 0x0f
	tap_test "counts in its fixed counter" counts_in_unit imc 0xff 0
fi
[[ ! $(labctl boxes 0 m2m) ]] || tap_test "counts in an M2M" counts_in_unit m2m 0x2c 0x01
tap_done
