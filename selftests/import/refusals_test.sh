#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Bad input is refused with its file, line and cause, and replaces nothing.

# shellcheck source=selftests/import/common.sh
. "${0%/*}/common.sh"

# refuses REGEX ARGUMENT...
refuses()
{
	echo old >table
	expect_failure "$1" import --output table "${@:2}"
	expect_eq "$(echo table*) $(<table)" "table old"
}

# refuses_text LINE REGEX TEXT
refuses_text()
{
	printf '%s\n' "$3" >in
	refuses "^in:$1: .*$2" --cpu 6-6a in
}

refuses_json()
{
	refuses_text "$1" "$2" "$(json "${@:3}")"
}

named='"EventName": "a.b"'

too_wide()
{
	refuses_json 2 'event=0x100 is too wide' "$named"', "EventCode": "0x100"'
	refuses_json 2 'umask=0x10000 is too wide' "$named"', "UMask": "0x10000"'
	refuses_json 2 'umask=0x100 is too wide' "$named"', "Unit": "IIO", "UMask": "0x100"'
	refuses_json 3 'PortMask 0x1000 is too wide' "$named,"$'\n''"PortMask": "0x1000"'
	refuses_json 2 'too wide for 64' "$named"', "MSRValue": "0x10000000000000000"'
	refuses_json 2 'Invert 2 is too wide' "$named"', "Invert": 2'
	refuses_text 2 'cmask=0x100 is too wide' $'\n3c.00.CMSK=256 a.b'
	refuses_text 1 'event=0x1c0 is too wide' '1c0.00 a.b'
	refuses_text 1 'fc_mask=0x8 is too wide' 'ev_sel=1,fc_mask=8,hname=a,vname=b'
}

not_a_number()
{
	refuses_json 2 "'-1' is not a number" "$named"', "UMask": "-1"'
	refuses_json 2 'neither a string' "$named"', "UMask": 1.5'
	refuses_json 2 'not a positive number' "$named"', "ScaleUnit": "0Bytes"'
	refuses_text 1 "'3g' is not a number" '3g.00 a.b'
	refuses_text 1 'above 0' 'ev_sel=1,divider=0,hname=a,vname=b'
}

unknown_key()
{
	refuses_json 4 "unknown key 'Umasks'" "$named" "$named,"$'\n''"Umasks": "1"'
	refuses_json 2 'given twice' "$named"', "UMask": "1", "umask": "2"'
	refuses_json 2 "unknown Filter term 'nid'" "$named"', "Filter": "nid=1"'
	refuses_json 2 'MSRIndex 0x10 is no register' "$named"', "MSRIndex": "0x10"'
	refuses_json 2 'without an EventName' '"EventCode": "1"'
	refuses_text 1 "unknown key 'Metrics'" '{"Metrics": []}'
	refuses_text 1 "unknown modifier 'edge'" '3c.00.EDGE a.b'
	refuses_text 1 "'cmsk' needs a value" '3c.00.CMSK a.b'
	refuses_text 1 "expected nanoBench's" 'My events'
	refuses_text 1 "unknown key 'ev_cat'" 'ev_sel=1,ev_cat=1,hname=a,vname=b'
	refuses_text 1 "PCM skips" 'ev_sel=1,hname=a,vname=b # why'
	refuses_text 4 "unknown key 'mask'" $'table t\ncpus 6-6a\nunit cha\na event=1,mask=2'
}

bad_name()
{
	local name

	# shellcheck disable=SC2016
	for name in 4k.hit a/b ../a 'a b' a:b a=b 'a$(b)' 'a%n' é a.scale a.unit cycles period \
		read r1a8 umask intel.a unc_a "a$(printf '%0120d' 0)"; do
		refuses_json 2 "name '" "\"EventName\": \"$name\""
	done
	refuses_json 2 "name 'a.b'" '"EventName": "a\u001bb"'
	refuses_json 2 'not the name of a unit' "$named"', "Unit": "../cha"'
	refuses_json 2 'scale_unit' "$named"', "ScaleUnit": "1 a\nb"'
	refuses_text 1 'cannot become a name' 'ev_sel=1,hname=(a),vname=b'
}

two_encodings()
{
	refuses_text 3 'a.b has two encodings; the other is at in:1' $'3c.00 a.b\n\n3c.01 A.B'
	refuses_json 3 'two encodings' "$named"', "Unit": "CHA"' "$named"', "Unit": "iMC"'
	echo '3c.00 a.b' >one
	echo '3c.01 a.b' >other
	refuses '^other:1: a.b has two encodings; the other is at one:1' one@icelakex other@6-6c
	import one@6-6a other@6-6c >/dev/null
}

no_cpu()
{
	echo '3c.00 a.b' >plain
	echo 'ev_sel=1,hname=a,vname=b' >opCode-106.txt
	json "$named"', "Unit": "cpu_atom"' >atom
	refuses '^plain:1: no CPU' plain
	refuses "'6-106' is no CPU" --cpu 6-106 plain
	refuses '^plain:1: lunarlake is hybrid' --cpu 6-bd plain
	refuses '^atom:2: icelakex has no cpu_atom' --cpu 6-6a atom
	refuses 'every file names another CPU' --cpu 6-8f opCode-106.txt
}

invalid_json()
{
	refuses_text 1 'invalid JSON at column 1' '1*0a1b2c3dSAnn[ 2*0a1b2c3dSAnn { "EventName": "A"'
	refuses_text 2 'invalid JSON at column 27' $'[\n{"EventName": "a.b" "UMask": "1"}]'
	refuses_text 1 'invalid JSON at column 23' '[{"EventName": "a.b"},]'
	refuses_text 2 'invalid JSON at column 1' '[{"EventName": "a.b"}'
	refuses_text 1 'text after the end' '[{"EventName": "a.b"}] []'
}

not_an_event_file()
{
	: >empty
	json "$named" | iconv -t UTF-16 >wide
	refuses '^empty: no events' --cpu 6-6a empty
	refuses '^wide:1: .*UTF-8' --cpu 6-6a wide
	refuses '^absent: No such file' --cpu 6-6a absent
	refuses '^\.: Is a directory' --cpu 6-6a .
}

limits()
{
	printf '%*s' $((64 * MIB)) '3c.00 a.b' >large
	import --cpu 6-6a large >/dev/null
	echo >>large
	refuses '^large: larger than the limit of 64 MiB' --cpu 6-6a large
	refuses 'limit of 64 MiB' --cpu 6-6a /dev/zero
	seq -f '3c.00 a.b%g' 65537 >many
	refuses '^many:65537: .*limit of 65536 events' --cpu 6-6a many
	refuses_json 2 'limit of 1024 KiB' "$named, \"Errata\": \"$(printf '%01100000d' 0)\""
}

tap_test "a value too wide" too_wide
tap_test "a value that is no number" not_a_number
tap_test "an unknown key or modifier" unknown_key
tap_test "a name that sysfs or perf cannot take" bad_name
tap_test "one name with two encodings" two_encodings
tap_test "no CPU, or the wrong one" no_cpu
tap_test "invalid JSON" invalid_json
tap_test "not an event file" not_an_event_file
tap_test "limits" limits
tap_done
