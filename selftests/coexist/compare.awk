# SPDX-License-Identifier: GPL-2.0
#
# Compares two files from rows.awk, and prints on one line how the second differs.
# It passes if each value is within "percent", and no new row has a number.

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

name == "extra" {
	printf "rows of ours that say %s; ", value
	next
}

!(name in before) {
	printf "new row %s: %s; ", name, value
	failed++
	next
}

{
	wanted = before[name]
	delete before[name]
	if ((value - wanted) ^ 2 > (wanted * percent / 100) ^ 2) {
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
