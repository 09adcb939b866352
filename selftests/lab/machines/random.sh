# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# random-N: a Xeon that no table describes, wired from the seed N. N modulo 4 picks
# Skylake, Ice Lake, Sapphire or Granite Rapids. Each socket's stacks get their boxes,
# and each stack's ports their parts, at random. Drives a and b share a stack.
: "${seed=0}"
state=$seed

# roll LIMIT: sets "rolled". Bash's own generator differs between its releases.
roll() {
	state=$((state * 6364136223846793005 + 1442695040888963407))
	rolled=$(((state >> 33 & 0x7fffffff) % $1))
}

# shuffle ARRAY
shuffle() {
	local -n items=$1
	local i item

	for ((i = ${#items[@]} - 1; i > 0; i--)); do
		roll $((i + 1))
		item=${items[i]} items[i]=${items[rolled]} items[rolled]=$item
	done
}

vary_socket() {
	local stack id slot kind ids=() slots=() kinds=() i

	for stack in $stacks; do
		IFS=: read -r id slot kind <<<"$stack"
		ids+=("$id") slots+=("$slot") kinds+=("$kind")
	done
	shuffle slots
	stacks=
	for i in "${!ids[@]}"; do
		stacks+="${ids[i]}:${slots[i]}:${kinds[i]} "
	done
}

# any_socket NUMBER, any_stack, any_port: each takes one that is still unused.
any_socket() {
	local stack

	socket "$1"
	free_stacks=()
	for stack in $stacks; do
		[[ $stack != *:pcie ]] || free_stacks+=("${stack%%:*}")
	done
	shuffle free_stacks
}

any_stack() {
	on "${free_stacks[-1]}"
	unset 'free_stacks[-1]'
	shuffle ports
	shuffle parts
	used_ports=0
}

any_port() {
	port "${ports[used_ports]%:*}" "${ports[used_ports]#*:}" "${parts[used_ports]}"
	used_ports=$((used_ports + 1))
}

parts=({0..7})
case $((seed % 4)) in
0) cpu=skx ports=(00:0x2030 01:0x2031 02:0x2032 03:0x2033) parts=({0..3}) ;;
1) cpu=icx ports=(02:0x347a 03:0x347b 04:0x347c 05:0x347d) ;;
2) cpu=spr ports=(01:0x352a 03:0x352b 05:0x352c 07:0x352d) ;;
3) cpu=gnr ports=(02:0x0db0 03:0x0db1 04:0x0db2 05:0x0db3 06:0x0db6 07:0x0db7 08:0x0db8 09:0x0db9) ;;
esac
. "cpus/$cpu.sh"

any_socket 0
any_stack; any_port; drive a; any_port; drive b
any_stack; any_port; drive c; any_port
any_socket 1
any_stack; any_port; drive d; any_port; card 2
roll 2
if ((rolled)); then
	any_stack; any_port; switch
	downstream 0; card 1
	downstream 1; drive switched
fi
