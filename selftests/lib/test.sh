# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# The one file that a test script sources.

# shellcheck source=selftests/lib/tap.sh
. "${BASH_SOURCE[0]%/*}/tap.sh"
# shellcheck source=selftests/lib/machine.sh
. "${BASH_SOURCE[0]%/*}/machine.sh"
# shellcheck source=selftests/lib/perf.sh
. "${BASH_SOURCE[0]%/*}/perf.sh"
