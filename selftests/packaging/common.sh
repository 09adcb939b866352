# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
#
# For the packaging tests that run on the host, from the top directory.

# shellcheck source=selftests/lib/test.sh
. selftests/lib/test.sh

version=$(<VERSION)
release=iio-custom-$version
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

provide()
{
	selftests/lab/provide "$@"
}

# counts_in_lab KERNEL MODULE
counts_in_lab()
{
	selftests/lab/run -k "$1" --no-module --no-build selftests/packaging/counts.sh "$2"
}
