# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
# The words that machine files are written in. Each prints QEMU arguments, and
# passes trailing PROPERTY=VALUE arguments on to the model.

# The id of the IIO box of each root bus.
declare -A box_of

device() {
	local IFS=,

	printf '%s\n' -device "$*"
}

# processors MODEL STEPPING SOCKETS CORES [QEMU_CPU_FLAG...]
# If "dies" is set, that many sockets make one package.
processors() {
	local model=$1 stepping=$2 sockets=$3 cores=$4 node IFS=,
	local node_mb=$((2048 / sockets)) dies=${dies-1}
	local level=$((dies > 1 ? 0x1f : 0x16))

	printf '%s\n' -machine q35,smm=off -m 2048 -global virtio-9p-pci.ioeventfd=off \
		-smp "$((sockets * cores)),sockets=$((sockets / dies)),dies=$dies,cores=$cores,threads=1" \
		-cpu "Nehalem,model-id=Lab model $model,model=$((model)),stepping=$stepping$(
			printf ,%s level=$level hypervisor=off arat=on rdtscp=on "${@:5}")"
	for ((node = 0; node < sockets; node++)); do
		printf '%s\n' -object "memory-backend-ram,id=memory$node,size=${node_mb}M" -numa \
			"node,memdev=memory$node,cpus=$((node * cores))-$(((node + 1) * cores - 1))"
	done

	# An invariant 2 GHz TSC with TSC_ADJUST, so that Linux measures nothing and trusts it.
	cpuid 0x15 eax=1 ebx=2 ecx=1000000000
	cpuid 0x16 eax=2000 ebx=2000 ecx=100
	cpuid 0x80000007 edx=0x100
	cpuid 7 subleaf=0 ebx=2
	msr 0xce value=$((20 << 8))
	# Current microcode and no speculation flaws, whose mitigations are slow to emulate.
	cpuid 7 subleaf=0 edx=0x20000000
	msr 0x10a value=0x400000000d10e171
	msr 0x8b read-only=on value=0x7fffffff00000000
}

# machine [PROPERTY...]: follows "processors".
machine() {
	device lab-machine "$@"
	[[ ! $iommu ]] || device intel-iommu intremap=off aw-bits=48
}

# cpuid LEAF PROPERTY...
cpuid() {
	device lab-cpuid "leaf=$1" "${@:2}"
}

# msr NUMBER [PROPERTY...]
msr() {
	device lab-msr "first=$1" "${@:2}"
}

# uncore_msrs FIRST LAST: tallied, and outside boxes plain storage.
uncore_msrs() {
	msr "$1" "last=$2" uncore=on
}

# socket NUMBER: what follows belongs to it. Two sockets share a PCI segment.
socket() {
	socket=$1
	segment=$((socket / 2))
	first_bus=$((socket % 2 * 0x80))
}

# box UNIT NUMBER BASE PROPERTY...
box() {
	device lab-box "socket=$socket" "unit=$1" "number=$2" "base=$(($3))" "${@:4}"
}

# root NAME BUS [box=ID] [PROPERTY...]: a root bus, BUS above the socket's first.
root() {
	device lab-root "id=root-$socket-$1" "socket=$socket" "segment=$segment" \
		"number=$((first_bus + $2))" "${@:3}"
	on "$1"
	[[ ${3-} != box=* ]] || box_of[$root_bus]=${3#box=}
}

# on NAME: what follows is on that root bus of the socket. A stack's name is its id.
on() {
	root_bus=root-$socket-$1
}

# stub SLOT.FUNCTION DEVICE_ID [PROPERTY...]
stub() {
	device lab-function "bus=$root_bus" "addr=$1" "device-id=$2" multifunction=on "${@:3}"
}

# accelerator NAME SLOT.FUNCTION DEVICE_ID PART
accelerator() {
	stub "$2" "$3" "id=$1-${root_bus#root-}" "part=$4" kind=accelerator
}

# port SLOT DEVICE_ID PART: a root port. The next drive, NIC or switch plugs into it.
port() {
	slot=port-${root_bus#root-}-$1
	device lab-port "id=$slot" "bus=$root_bus" "addr=$1.0" "device-id=$2" "part=$3"
}

# drive NAME [PROPERTY...]
drive() {
	printf '%s\n' -blockdev "null-co,node-name=disk-$1,size=$((64 << 30)),read-zeroes=on"
	device lab-drive "id=$1" "serial=$1" "drive=disk-$1" "bus=$slot" "${@:2}"
}

# four_drives STACK FIRST_DEVICE_ID FIRST_SLOT STEP: on ports whose slots and parts are STEP apart.
four_drives() {
	local n

	on "$1"
	for n in 0 1 2 3; do
		port "0$(($3 + n * $4))" $(($2 + n)) $((n * $4))
		drive "in-$slot"
	done
}

# nic NAME: all of a machine's are on one cable.
nic() {
	printf '%s\n' -netdev "hubport,id=net-$1,hubid=0"
	device e1000e "id=$1" "netdev=net-$1" "bus=$slot" romfile=
}

switch() {
	switch=switch-${slot#port-}
	device x3130-upstream "id=$switch" "bus=$slot"
}

# downstream SLOT: a port of the last switch.
downstream() {
	slot=$switch-$1
	downstream_ports=$((${downstream_ports-0} + 1))
	device xio3130-downstream "id=$slot" "bus=$switch" "addr=$1.0" "slot=$downstream_ports" \
		hotplug=off
}

# card FUNCTIONS [DEVICE_ID]: a device without a driver.
card() {
	local number

	for ((number = 0; number < $1; number++)); do
		root_bus=$slot stub "0.$number" "${2-0}" class=0xff00
	done
}

# vmd: on the current stack. The ports that follow are in its domain.
vmd() {
	local box=${box_of[$root_bus]}

	stub 00.5 0x28c0 kind=vmd class=0x0104
	vmd_domains=$((${vmd_domains-0} + 1))
	segment=$((0xffff + vmd_domains)) first_bus=0 root "vmd$vmd_domains" 0 "box=$box"
}
