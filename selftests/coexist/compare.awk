# SPDX-License-Identifier: GPL-2.0
#
# Compares two files from rows.awk, and prints on one line how the second differs.
# It passes if each value is within "percent", and a new row counted nothing.

BEGIN {
	FS = "="
}

{
	value = $NF
	name = substr($0, 1, length($0) - length(value) - 1)
}

FNR == NR {
	before[name] = value
	next
}

!(name in before) {
	printf "new row %s: %s; ", name, value
	failed += value != "<not counted>"
	next
}

{
	wanted = before[name]
	delete before[name]
	if (value == wanted)
		next
	if (value !~ /^[0-9.]+$/ || (value - wanted) ^ 2 > (wanted * percent / 100) ^ 2) {
		printf "%s: %s, was %s; ", name, value, wanted
		failed++
	}
}

END {
	for (name in before) {
		printf "lost row %s; ", name
		failed++
	}
	exit failed > 0
}
