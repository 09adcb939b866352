#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The user-space header compiles on its own, strictly, as C and as C++.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

# compiles COMPILER LANGUAGE STANDARD
compiles()
{
	local program

	program=$(mktemp)
	defer rm -f "$program"
	"$1" -x "$2" -std="$3" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror \
		-I "${0%/*}/../../uapi" -o "$program" - <<-'EOF'
		#include "iio_custom.h"
		#include "iio_custom.h"

		/* An array's size must be a constant. */
		typedef char constant[IIO_CUSTOM_PREP(IIO_CUSTOM_UMASK, 1) == 0x100 ? 1 : -1];

		int main(void)
		{
			__u64 vmd = iio_custom_bdf(0x10000, 0xe1, 0x1f, 7);

			return iio_custom_bdf(0, 0x17, 0, 0) != 0x1700 ||
			       vmd != 0x10000e1ffULL ||
			       IIO_CUSTOM_GET(IIO_CUSTOM_BDF_DOMAIN, vmd) != 0x10000 ||
			       IIO_CUSTOM_PREP(IIO_CUSTOM_FC_MASK, 7) != 0x7000000000000ULL ||
			       IIO_CUSTOM_PREP(IIO_CUSTOM_EVENT, 0x183) != 0x83;
		}
	EOF
	"$program"
}

for standard in c99 c17; do
	tap_test "as $standard" compiles gcc c "$standard"
done
for standard in c++11 c++20; do
	tap_test "as $standard" compiles g++ c++ "$standard"
done
tap_done
