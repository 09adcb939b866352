#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# The tables, the chart and the manual say what a run's records say.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

readonly BENCH=${0%/*}

# publish RECORD...: leaves the page and the chart in $dir.
publish()
{
	dir=$(mktemp -d)
	defer rm -r "$dir"
	cp "$BENCH/../../Documentation/performance.md" "$dir"
	printf 'icx %s\n' "$@" >"$dir/records"
	"$BENCH/publish" "$dir/records" "$dir"
}

# shows CELLS RECORD...: the page has a row with these cells, less their spaces.
shows()
{
	publish "${@:2}"
	expect_eq "$(tr -d ' ' <"$dir/performance.md" | grep -cF -- "$1")" 1 "rows with $1"
}

# sample SUBJECT INSTRUCTIONS ACCESSES CALLS
sample()
{
	records+=("$1 totals.single.own "{"instructions $2","accesses $3","calls $4"})
}

# samples BORROWED_ACCESSES DIRECT_INSTRUCTIONS: the peer's takes 30 + 24 + 6 microseconds.
samples()
{
	records=()
	sample uncore 60000 48 3
	sample borrowed 6000 "$1" 0
	sample direct "$2" 1 0
}

# share OURS
share()
{
	records=("uncore split.group share 25" "borrowed split.group share $1"
		 "borrowed split.group limit 25")
}

keeps_the_prose()
{
	local figures='/^<!-- begin figures/,/^<!-- end figures/d'

	publish "${records[@]}"
	expect_eq "$(sed "$figures" "$dir/performance.md")" \
		"$(sed "$figures" "$BENCH/../../Documentation/performance.md")" "the prose"
	expect_eq "$(grep -c ' | icx ' "$dir/performance.md")" 1 "rows"
}

draws_to_scale()
{
	publish "${records[@]}"
	expect_eq "$(grep -oP 'width="\K[0-9.]+(?=" height="14")' "$dir/performance.svg" | xargs)" \
		"350.0 87.5" "the bars"
}

samples 24 6000
tap_test "a ratio at its target is met" shows '|60|15|4.00x|3xand2xmet|' "${records[@]}"
tap_test "the ratio moves with the price" shows '|5.85x/3.11x|' "${records[@]}"
tap_test "only the figures are replaced" keeps_the_prose
tap_test "the chart is to scale" draws_to_scale
samples 25 6000
tap_test "too many accesses are a miss" shows '|3.87x|3xand2xMISSED|' "${records[@]}"
samples 24 59000
tap_test "the worse source decides" shows '|2.00x|3xand2xMISSED|' "${records[@]}"
tap_test "a miss is counted" shows '0of1targets' "${records[@]}"
share 24.9
tap_test "the hardware's limit is enough" shows '|2xorlimitmet|' "${records[@]}"
share 20
tap_test "a share below it is missed" shows '|0.80x|2xorlimitMISSED|' "${records[@]}"
tap_test "a bound is met" shows '|<100met|' {uncore,direct}' crowd irqs-off-running 99'
tap_test "and missed" shows '|<100MISSED|' {uncore,direct}' crowd irqs-off-running 100'
tap_done
