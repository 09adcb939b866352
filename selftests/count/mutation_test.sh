#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Breaks a copy of the module on purpose: each fault must turn a named test red.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

top=$(realpath "${0%/*}/../..")
work=${LAB_BUILD:?run this through selftests/run-tests}/mutation
copy=$work/source

# The copy keeps its place and its files' times, so only what differs is rebuilt.
make_copy()
{
	rm -rf "$work"
	mkdir -p "$copy/selftests"
	cp -a "$top"/{.gitignore,Kbuild,VERSION,module,tools,uapi} "$copy"
	cp -a "$top/selftests/lab" "$copy/selftests"
}

# is_caught FILE RIGHT WRONG TEST
is_caught()
{
	local file=$copy/$1 source output

	source=$(<"$file")
	[[ $source == *"$2"* ]] || fail "$1 no longer has '$2'"
	defer cp "$top/$1" "$file"
	echo "${source/"$2"/"$3"}" >"$file"
	cp "$("$copy/selftests/lab/build-module" 6.12)" "$work/mutant.ko"

	output=$("$top/selftests/lab/run" --no-build --no-uncore --no-module - <<-EOF
		cd \$LAB_BUILD
		for module in \$IIO_CUSTOM_KO ${work@Q}/mutant.ko; do
			insmod "\$module" && count/counter_test -r counter.$4 |& grep -E '^(not )?ok'
			rmmod iio_custom
		done
	EOF
	)
	expect_eq "$output" "ok 1 counter.$4"$'\n'"not ok 1 counter.$4"
}

make_copy
"$top/selftests/lab/build-module" 6.12 >/dev/null
tap_test "a mask shifted by one bit" is_caught uapi/iio_custom.h \
	'IIO_CUSTOM_BITS(47, 36)' 'IIO_CUSTOM_BITS(47, 37)' ch_mask_bit_n_is_part_n
tap_test "a wrong box address" is_caught module/platforms/icx.c \
	'0xae0, 0xb00' '0xb00, 0xae0' stack_mask_bit_n_is_box_n
tap_test "a counter left to wrap" is_caught module/counters/guard.c \
	' && counter->raw <= range / 2' '' a_counter_found_near_its_top_loses_nothing
tap_done
