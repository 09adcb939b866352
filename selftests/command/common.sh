# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# What the tests of the iio-custom command share.

# shellcheck source=selftests/lib/test.sh
. "${BASH_SOURCE[0]%/*}/../lib/test.sh"

# shellcheck disable=SC2034
SOURCE=$(realpath "${BASH_SOURCE[0]%/*}/../../tools/iio-custom")
readonly STACK_MAP=/sys/module/iio_custom/parameters/stack_map
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The lab's own account of its drives: $drives holds the addresses, the rest is keyed by them.
# shellcheck disable=SC2034
read_lab_drives()
{
	local address rest present

	in_lab || tap_skip_all "needs the lab"
	declare -gA socket box part port
	drives=()
	while read -r address rest; do
		read -r "socket[$address]" "box[$address]" "part[$address]" "port[$address]" \
			_ _ _ present <<<"$rest"
		[[ $present != present ]] || drives+=("$address")
	done < <(labctl devices drive | sort -k7,7)
}

# address_of NAME: of a device in the description of the lab's machine
address_of()
{
	labctl devices | awk -v name="$1" '$7 == name && $6 != "vf" { print $1 }'
}

# disk_of ADDRESS: nvme0n1 or the like
disk_of()
{
	basename "$(drive_device "$1")"
}

# steady ADDRESS DIRECTION BYTES_PER_SECOND: made-up traffic until the test ends
steady()
{
	local event

	case $2,$LAB_MACHINE in
	ib_write,*) event=(0x83 0x01) ;;
	ib_read,*) event=(0x83 0x04) ;;
	ob_write,*) event=(0xc0 0x01) ;;
	ib_peer_write,*) event=(0x83 0x02) ;;
	ib_peer_read,*) event=(0x83 0x08) ;;
	ob_peer_write,*) event=(0xc0 0x02) ;;
	ob_peer_read,*) event=(0xc0 0x08) ;;
	ob_read,icx* | ob_read,spr*) event=(0x83 0x80) ;;
	ob_read,*) event=(0xc0 0x04) ;;
	esac
	defer labctl quiet
	labctl steady "${socket[$1]}" iio "${box[$1]}" "${part[$1]}" "${event[@]}" $(($3 / 4))
}

# csv_field CSV ADDRESS DIRECTION COLUMN: from each row of "stat --csv" about that device,
# or about a sum if ADDRESS is "sum"
csv_field()
{
	awk -F, -v device="$2" -v direction="$3" -v column="$4" '
		NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
		$at["direction"] != direction { next }
		$at["port"] == "sum" ? device == "sum" : index($at["devices"], device) {
			print $at[column]
		}
	' <<<"$1"
}

# The drives of the stack that has the most
crowded_stack()
{
	labctl devices drive | awk '
		$9 == "present" && !seen[$2, $3, $4]++ { on[$2, $3] = on[$2, $3] $1 "\n" }
		END {
			for (stack in on)
				if (length(on[stack]) > length(most))
					most = on[stack]
			printf "%s", most
		}'
}

# at_once FUNCTION MIB ADDRESS...: sets $workload to run drive_read or drive_write on all
# shellcheck disable=SC2016,SC2034
at_once()
{
	as_command "$1"
	workload=(bash -ec 'for drive in "${@:2}"; do "$0" "$drive" "$1" & jobs+=($!); done
			    for job in "${jobs[@]}"; do wait "$job"; done' "$@")
}

# eventually COMMAND...: tries it until it succeeds, for two minutes
eventually()
{
	local deadline=$((SECONDS + 120))

	while ((SECONDS < deadline)); do
		! "$@" || return 0
		sleep 0.1
	done
	fail "never came true: $*"
}

# in_background COMMAND...: sets $job, and stops it when the test ends
in_background()
{
	"$@" &
	job=$!
	defer stop "$job"
}

stop()
{
	! kill "$1" 2>/dev/null || wait "$1"
}

# refused STATUS REGEX COMMAND...: it prints nothing but one matching line on standard error
refused()
{
	local wanted=$1 pattern=$2 status=0
	shift 2

	"$@" >"$scratch/out" 2>"$scratch/err" || status=$?
	expect_match "$(<"$scratch/err")" "^iio-custom: [[:print:]]*${pattern}[[:print:]]*\$" "$*"
	expect_eq "$(<"$scratch/out")" "" "output of $*"
	expect_eq "$status" "$wanted" "status of $*"
}

# fake_file PATH TEXT: until the test ends
fake_file()
{
	local fake

	fake=$(mktemp -p "$scratch")
	echo "$2" >"$fake"
	mount --bind "$fake" "$1"
	defer umount "$1"
}

# small_disk SIZE: on $scratch/small, until the test ends
small_disk()
{
	mkdir -p "$scratch/small"
	mount -t tmpfs -o "size=$1" small "$scratch/small"
	defer umount "$scratch/small"
}

# fake_link ADDRESS current|max GIGATRANSFERS WIDTH
fake_link()
{
	fake_file "$PCI/$1/$2_link_speed" "$3 GT/s PCIe"
	fake_file "$PCI/$1/$2_link_width" "$4"
}

# fast_link ADDRESS: 7.88 GB/s each way, where the lab's links have 250 MB/s
fast_link()
{
	fake_link "${port[$1]}" current 16.0 4
}

# slow_link ADDRESS: as fast_link, but both ends could do twice the width
slow_link()
{
	fast_link "$1"
	fake_link "${port[$1]}" max 16.0 16
	fake_link "$1" max 32.0 8
}

# check_passes DEVICE [-- COMMAND...]: prints the report
check_passes()
{
	local report

	report=$(iio-custom check "$@") || fail "$report"
	expect_match "$report" $'\nPASS'
	echo "$report"
}

# check_fixes ADDRESS [-- COMMAND...]: the check fails, and passes after the line that it says
# to run. Its module parameter goes to $fix.
check_fixes()
{
	local place="stack ${socket[$1]}.${box[$1]}, part ${part[$1]}" report

	! report=$(iio-custom check "$@") || fail "passed: $report"
	expect_match "$report" "measured +$place.*FAIL.*"$'\n(echo [^\n]*).*\n(stack_map=[^\n]*)'
	fix=${BASH_REMATCH[2]}
	note "$fix"
	sh -c "${BASH_REMATCH[1]}"
	expect_eq "stack_map=$(<"$STACK_MAP")" "$fix"
	check_passes "$@"
}

# set_map MAP: until the test ends
set_map()
{
	defer eval "echo >$STACK_MAP"
	echo "$1" >"$STACK_MAP"
}

# The kernel allows all of this in the name of a network interface.
# shellcheck disable=SC2034
readonly ODD_NAME=$'="a,\\\e[2J\xff'
# shellcheck disable=SC2034
readonly ODD_NAME_SHOWN='="a,\\x1b[2J\xff'

# fake_interfaces ADDRESS NAME...: until the test ends, sysfs shows these interfaces on that device
fake_interfaces()
{
	local device name

	device=$(realpath "$PCI/$1")
	shift
	mount -t tmpfs interfaces /sys/class/net
	defer umount /sys/class/net
	for name; do
		ln -s "$device/net/$name" "/sys/class/net/$name"
	done
}

# remove_device ADDRESS: until the bus is scanned again, as it is when the test ends
remove_device()
{
	echo 1 >"$PCI/$1/remove"
	defer rescan_for "$1"
}

rescan_for()
{
	echo 1 >/sys/bus/pci/rescan
	eventually has_disk "$1"
}

# set_online 0|1 CPU_DIRECTORY...
set_online()
{
	local cpu

	for cpu in "${@:2}"; do
		echo "$1" >"$cpu/online"
	done
}

# cpus_of ADDRESS: sets $cpus to the directories of its socket's CPUs, which end the test online
cpus_of()
{
	mapfile -t cpus < <(grep -lx "${socket[$1]}" \
		/sys/devices/system/cpu/cpu*/topology/physical_package_id | sed 's|/topology/.*||')
	defer set_online 1 "${cpus[@]}"
}

has_disk()
{
	[[ -b $(drive_device "$1") ]]
}
