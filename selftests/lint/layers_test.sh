#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# tools/lint/layers on a small tree, with one fault planted at a time

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

LAYERS=$(realpath "${0%/*}/../../tools/lint/layers")

# main calls high/c, which calls low/b, which calls low/a.
make_tree()
{
	cd "$(mktemp -d)" || return
	defer rm -rf "$PWD"
	mkdir low high
	# shellcheck disable=SC2016
	printf '| `%s/` | |\n' low high >page.md
	echo 'void a(void);' >low/a.h
	echo 'void b(void);' >low/b.h
	printf '#include "a.h"\nvoid a(void) {}\n' >low/a.c
	printf '#include "a.h"\n#include "b.h"\nvoid b(void) { a(); }\n' >low/b.c
	printf '#include "low/b.h"\nvoid c(void) { b(); }\n' >high/c.c
	echo 'void c(void); void top(void) { c(); }' >main.c
}

check_tree()
{
	find . -name '*.c' -execdir cc -I "$PWD" -c {} \;
	"$LAYERS" . . page.md
}

passes()
{
	make_tree
	check_tree
}

# finds REGEX FILE LINE
finds()
{
	make_tree
	mkdir -p "$(dirname "$2")"
	echo "$3" >>"$2"
	expect_failure "$1" check_tree
}

needs_objects()
{
	make_tree
	expect_failure "no objects" "$LAYERS" . . page.md
}

tap_test "a layered tree passes" passes
tap_test "a circle of includes" finds "circle: low/a.h includes low/b.h" low/a.h '#include "b.h"'
tap_test "a circle of calls" finds "circle: low/a.o uses b of low/b.o" \
	low/a.c 'void b(void); void back(void) { b(); }'
tap_test "an include of a higher layer" finds "^up a layer: low/d.h includes high/c.c$" \
	low/d.h '#include "../high/c.c"'
tap_test "a call to the top level" finds "^up a layer: high/d.o uses top of main.o$" \
	high/d.c 'void top(void); void d(void) { top(); }'
tap_test "a folder that the page lacks" finds "^new/ is not in the table" new/d.c 'int d;'
tap_test "a tree that was not built does not pass" needs_objects
tap_done
