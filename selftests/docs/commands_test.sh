#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Runs every command in the manual's "sh" blocks, but for those that the file
# "elsewhere" leaves to another test. The commands of a block share one shell.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"
shopt -s extglob globstar

here=$(realpath "${0%/*}")
top=${here%/selftests/*}

# Prints "BLOCK COMMAND" for each command of a page; a block is named by its first line.
commands_of()
{
	awk '
		/^ *```(sh|bash|shell|console)$/ { block = NR; next }
		/^ *```/ { block = 0 }
		!block || /^ *(#|$)/ { next }
		{ sub(/^[ \t]+/, "") }
		sub(/\\$/, "") { held = held $0; next }
		{ print block, held $0; held = "" }
	' "$1"
}

declare -A runner_of used
while IFS=$'\t' read -r pattern runner; do
	[[ $pattern == '#'* || -z $pattern ]] || runner_of[$pattern]=$runner
done <"$here/elsewhere"

is_run_elsewhere()
{
	local command=${1%%+([[:space:]])#*} pattern found=

	for pattern in "${!runner_of[@]}"; do
		# shellcheck disable=SC2053
		if [[ $command == $pattern || $command == sudo\ $pattern ]]; then
			used[$pattern]=1
			found=1
		fi
	done
	[[ $found ]]
}

# The lab's user is root already.
sudo()
{
	"$@"
}

run_block()
{
	local scratch command

	scratch=$(mktemp -d)
	defer rm -rf "$scratch"
	cd "$scratch" || return
	ln -s "$IIO_CUSTOM_KO" iio_custom.ko
	[[ $* != *@(insmod|rmmod|modprobe)* ]] || module_restore_later

	for command; do
		echo "\$ $command"
		[[ $command != *insmod* ]] || module_unload
		# A pipe into "head" ends its writer; users' shells do not mind.
		set +o pipefail
		eval "$command" </dev/null >.output 2>&1 || fail "$(<.output)"
		! grep -E '<not (supported|counted)>' .output || fail "an event did not count"
	done
}

test_page()
{
	local page=$1 block command current='' commands=()

	while read -r block command; do
		if [[ $block != "$current" ]]; then
			((${#commands[@]} == 0)) || tap_test "$page:$current" run_block "${commands[@]}"
			current=$block
			commands=()
		fi
		[[ -z $command ]] || is_run_elsewhere "$command" || commands+=("$command")
	done < <(commands_of "$top/$page" && echo end)
}

elsewhere_is_current()
{
	local pattern

	for pattern in "${!runner_of[@]}"; do
		[[ ${used[$pattern]-} ]] || fail "no page has a command like '$pattern'"
		[[ -f $top/${runner_of[$pattern]} ]] || fail "no test ${runner_of[$pattern]}"
	done
}

for path in "$top/README.md" "$top"/Documentation/**/*.md; do
	test_page "${path#"$top/"}"
done
tap_test "the pages have commands" test "$tap_count" -gt 0
tap_test "the file 'elsewhere' is current" elsewhere_is_current
tap_done
