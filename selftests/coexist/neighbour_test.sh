# SPDX-License-Identifier: GPL-2.0
# The commands for the kernel's PMUs that a second PMU upsets most easily

# shellcheck source=selftests/coexist/neighbour.sh
. "${0%/*}/neighbour.sh"

commands=("stat -a -e uncore_iio_*/$RAW/,*cha*/event=0x50,umask=1/" iostat)
test_commands 2
