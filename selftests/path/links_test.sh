#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# UPI links that carry different amounts, on a CPU where some kernels drive only the first

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

[[ ${LAB_MACHINE-} == spr-m3upi ]] || tap_skip_all "needs the lab's spr-m3upi"

readonly SENT=iio_custom_upi/event=0x2,umask=0xf,named,name=sent/
readonly CREDITS=iio_custom_m3upi/event=0x22,umask=0x4,named,name=credits/
readonly FROZEN=1

# on_each_link UNIT CODE UMASK: 21 on socket 0 and 4300 on socket 1
on_each_link()
{
	labctl inject 0 "$1" 0 - "$2" "$3" 1
	labctl inject 0 "$1" 1 - "$2" "$3" 20
	labctl inject 1 "$1" 0 - "$2" "$3" 300
	labctl inject 1 "$1" 1 - "$2" "$3" 4000
}
export -f on_each_link

# stat_over SCRIPT ARGUMENT...
stat_over()
{
	perf_stat -a "${@:2}" -- bash -ec "$1"
}

controls_of()
{
	local link index

	for link in 0 1; do
		for index in 0 1 2 3; do
			echo $(($(labctl peek 0 "$1" $link control$index)))
		done
	done | sort -u | xargs
}

each_link_is_counted()
{
	stat_over "on_each_link upi 0x02 0x0f; on_each_link m2m 0x22 0x04" \
		--per-socket -e "$SENT" -e "$CREDITS"
	expect_eq "$(perf_value sent | xargs)" "21 4300"
	expect_eq "$(perf_value credits | xargs)" "21 4300"
	expect_eq "$(controls_of upi), $(controls_of m2m)" "0, 0" "the controls afterwards"
}

bytes_are_summed()
{
	stat_over "labctl inject 0 upi 1 - 0x03 0x0f 9000" -e upi_sent,upi_received
	expect_eq "$(perf_value upi_sent) $(perf_value upi_received)" "0 64000"
}

# The kernel's event comes first, so each link has another counter free.
a_user_of_one_link_keeps_its_counter()
{
	stat_over "perf stat -a -x ';' -e $SENT -- bash -c \
		'on_each_link upi 0x02 0x0f; on_each_link upi 0x03 0x0f'" \
		-e uncore_upi_0/event=0x3,umask=0xf,name=kernel/
	expect_eq "$(perf_value sent) $(perf_value kernel)" "4321 301"
}

# counts_from VALUE
counts_from()
{
	labctl poke 1 upi 1 counter0 "$1"
	stat_over "on_each_link upi 0x02 0x0f" -e "$SENT"
	expect_eq "$(perf_value sent) $(perf_percent sent)" "4321 100"
	expect_eq $(($(labctl peek 1 upi 1 counter0))) $((($1 + 4000) % (1 << 48))) "the register"
}

a_frozen_link_is_thawed()
{
	labctl poke 1 upi 1 box $FROZEN
	counts_from 0
}

# recovers_from EVENT UNIT CODE UMASK SCRIPT: a poll finds the damage within a second.
# Only socket 0 counts, as the other's part of a total would shrink with its share.
recovers_from()
{
	local name=${1##*=}

	stat_over "$5; sleep 1.2; on_each_link $2 $3 $4" -C 0 --no-scale -e "$1"
	expect_eq "$(perf_value "${name%/}")" 21
	expect_between "$(perf_percent "${name%/}")" 1 99 "the share"
}

another_event_is_not_counted()
{
	recovers_from "$SENT" upi 0x02 0x0f \
		"labctl poke 0 upi 1 control0 0xf03; labctl inject 0 upi 1 - 0x03 0x0f 50000"
}

# The kernel puts event 0x1c on counter 0, which was ours.
a_moved_counter_is_followed()
{
	recovers_from "$CREDITS" m2m 0x22 0x04 \
		"perf stat -a -o /dev/null -e uncore_m3upi_0/event=0x1c,umask=0x1/ -- \
		labctl inject 0 m2m 0 - 0x1c 0x01 50000"
}

# The module still holds the function when it is unloaded.
a_removed_link_does_no_harm()
{
	defer sh -c "echo 1 >/sys/bus/pci/rescan"
	module_restore_later
	stat_over "echo 1 >$PCI/0000:fe:02.1/remove; on_each_link upi 0x02 0x0f" \
		-C 0 --no-scale -e "$SENT"
	expect_eq "$(perf_value sent)" 21
}

tap_test "each link is counted" each_link_is_counted
tap_test "bytes are summed" bytes_are_summed
tap_test "a user of one link keeps its counter" a_user_of_one_link_keeps_its_counter
tap_test "a counter carries into its upper half" counts_from $(((1 << 32) - 1000))
tap_test "a counter wraps" counts_from $(((1 << 48) - 1000))
tap_test "a frozen link is thawed" a_frozen_link_is_thawed
tap_test "another program's event is not counted" another_event_is_not_counted
tap_test "a counter that the kernel moves is followed" a_moved_counter_is_followed
tap_test "a link removed on the other socket does no harm" a_removed_link_does_no_harm
tap_done
