#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: counts.sh MODULE
#
# In the lab: load this build of the module and have it count a real transfer.

set -e

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh" >/dev/null

mapfile -t addresses < <(drives)
insmod "$1"
as_command drive_read "${addresses[0]}" 64
perf_stat -a -e iio_custom/ib_write/ -- "${workload[@]}"
expect_near "$(perf_value iio_custom/ib_write/)" $((64 * MIB)) 1
rmmod iio_custom
