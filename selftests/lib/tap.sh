# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# TAP output. A test is a function that runs in a subshell: the first command
# that fails ends it, and its output is shown only then.
#
#	counts_bytes() { expect_near "$(count_it)" 4096 1; }
#	tap_test "counts bytes" counts_bytes
#	tap_done

tap_count=0
tap_failures=0
readonly TAP_SKIP=4

echo "TAP version 13"

# tap_test NAME COMMAND...
tap_test()
{
	local name=$1 output status
	shift
	# Not a condition, as that would turn errexit off inside.
	output=$(
		exec 2>&1
		set -eE -o pipefail
		shopt -s inherit_errexit
		trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
		"$@"
	)
	status=$?
	tap_count=$((tap_count + 1))
	case $status in
	0)
		[[ $output != *'note: '* ]] || sed -n 's/^note: /# /p' <<<"$output"
		echo "ok $tap_count $name"
		;;
	"$TAP_SKIP")
		[[ $output != *'skip: '* ]] || {
			echo "ok $tap_count $name # SKIP ${output##*skip: }"
			return
		}
		;&
	*)
		echo "# ${output//$'\n'/$'\n'# }"
		echo "not ok $tap_count $name"
		tap_failures=$((tap_failures + 1))
		;;
	esac
}

# The last command of a script
tap_done()
{
	echo "1..$tap_count"
	((tap_failures == 0))
}

tap_skip_all()
{
	echo "1..0 # SKIP $*"
	exit "$TAP_SKIP"
}

# The rest is for use inside a test.

skip()
{
	echo "skip: $*"
	exit "$TAP_SKIP"
}

fail()
{
	echo "$*" >&2
	exit 1
}

# A line that is shown even when the test passes
note()
{
	echo "note: $*"
}

# defer COMMAND...: runs when the test ends, however it ends; last deferred first
defer()
{
	tap_deferred="${*@Q}; ${tap_deferred-}"
	trap 'trap - ERR; set +e; eval "$tap_deferred"' EXIT
}

# expect_eq GOT WANTED [WHAT]
expect_eq()
{
	[[ $1 == "$2" ]] || fail "${3:+$3: }got '$1', wanted '$2'"
}

# expect_match GOT REGEX [WHAT]
expect_match()
{
	[[ $1 =~ $2 ]] || fail "${3:+$3: }'$1' does not match '$2'"
}

# expect_between GOT LOW HIGH [WHAT]: whole numbers; GOT loses its fraction
expect_between()
{
	local got=${1%.*}

	if [[ ! $got =~ ^[0-9]+$ ]] || ((got < $2 || got > $3)); then
		fail "${4:+$4: }got '$1', wanted $2 to $3"
	fi
}

# expect_near GOT WANTED PERCENT [WHAT]
expect_near()
{
	local slack=$(($2 * $3 / 100))

	expect_between "$1" $(($2 - slack)) $(($2 + slack)) "${4-}"
}

# expect_failure REGEX COMMAND...: it must fail, with matching output
expect_failure()
{
	local pattern=$1 output
	shift
	if output=$("$@" 2>&1); then
		fail "succeeded: $*"
	fi
	expect_match "$output" "$pattern" "$*"
}
