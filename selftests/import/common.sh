# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Runs the importer on files that a test writes into a scratch directory.

# shellcheck source=selftests/lib/test.sh
. "${BASH_SOURCE[0]%/*}/../lib/test.sh"

TOP=$(realpath "${BASH_SOURCE[0]%/*}/../..")
IMPORTER=$LAB_BUILD/bin/iio-custom-import
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch" || exit

import()
{
	"$IMPORTER" --tables "$TOP/module/events" "$@"
}

# json MEMBERS...: a list with one event for each argument, each on its own line from line 2
json()
{
	local members separator='['

	for members; do
		printf '%s\n{%s}' "$separator" "$members"
		separator=,
	done
	printf '\n]\n'
}
