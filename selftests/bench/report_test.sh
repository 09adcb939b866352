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

# sample PEER BORROWED DIRECT
sample()
{
	records=("uncore totals.single.own instructions $1"
		 "borrowed totals.single.own instructions $2"
		 "direct totals.single.own instructions $3")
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
		"350.0 70.0" "the bars"
}

sample 60000 12000 6000
tap_test "a ratio at its target is met" shows '|60,000|12,000|6,000|5.00x|5xmet|' "${records[@]}"
tap_test "only the figures are replaced" keeps_the_prose
tap_test "the chart is to scale" draws_to_scale
sample 60000 6000 15000
tap_test "the worse source decides" shows '|4.00x|5xMISSED|' "${records[@]}"
tap_test "a miss is counted" shows '0of1targets' "${records[@]}"
share 24.9
tap_test "the hardware's limit is enough" shows '|2xorlimitmet|' "${records[@]}"
share 20
tap_test "a share below it is missed" shows '|0.80x|2xorlimitMISSED|' "${records[@]}"
tap_test "a bound in millions is met" shows '|<=100Mmet|' 'direct insmod instructions 99000000'
tap_test "and missed" shows '|<=100MMISSED|' 'direct insmod instructions 101000000'
tap_done
