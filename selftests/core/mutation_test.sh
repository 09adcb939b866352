#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Puts faults into the accounting and the scheduler: the property test must name each.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

selftests=$(realpath "${0%/*}/..")
mutant=${LAB_BUILD:?run this through selftests/run-tests}/core/mutant

# is_caught FILE RIGHT WRONG COMPLAINT
is_caught()
{
	local original=../module/$1 source

	source=$(<"$selftests/$original")
	[[ $source == *"$2"* ]] || fail "$1 no longer has '$2'"
	echo "${source/"$2"/"$3"}" >"$mutant.c"
	make -s -C "$selftests" O="$LAB_BUILD" core-mutant ORIGINAL="$original" MUTANT="$mutant.c"
	expect_failure "step [0-9]+: ($4)" "$mutant"
}

untrue='counted [0-9]+ in|ran for|a time went backwards'

tap_test "each member charges a software leader" is_caught sched/account.c \
	'group->charged = request->ledger.withheld;' '' "$untrue"
tap_test "a group with a software event never makes way" is_caught sched/pass.c \
	'pass_rotate_mixed_groups(sched);' '' 'an event that has room starves'
tap_test "the room check gives a member a counter that is taken" is_caught counters/trial.c \
	'return -EBUSY;' ';' 'an open gave 0, not -16'
tap_test "a wait passes for running time" is_caught sched/account.c \
	'member->ledger.lost += elapsed;' 'member->ledger.ran += elapsed;' "$untrue"
tap_test "a reset passes for a wrap" is_caught counters/guard.c \
	'step > counter->box->range / 2' false "$untrue|a count went backwards"
tap_test "an orphan's read serves its old group" is_caught sched/account.c \
	' && !iio_custom_is_orphan(request)' '' "$untrue|a total of"
tap_test "a turn does not send a group to the back" is_caught sched/queue.c \
	'list_move_tail(&group->queue, queue);' '' 'an event that has room starves'
tap_test "the dies of a total keep their own shares" is_caught sched/account.c \
	'missed && allowed < ran' false 'a total of'
tap_test "a total's count does not shrink with its time" is_caught sched/account.c \
	'(ledger->counted, allowed, ran)' '(ledger->counted, 1, 1)' "$untrue"
tap_done
