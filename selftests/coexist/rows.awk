# SPDX-License-Identifier: GPL-2.0
#
# Turns the output of "perf stat -x ';'" or "perf iostat" into lines of NAME=VALUE.

function row(name, value) {
	print name "#" ++seen[name] "=" value
}

BEGIN {
	FS = ";"
}

# A root port and its four directions
/^[0-9a-f]+:[0-9a-f]+ / {
	for (i = split($0, columns, " "); i > 1; i--)
		row(columns[1] " column " i, columns[i])
}

NF >= 5 {
	# With --per-socket or -A, the place comes first.
	skip = $1 ~ /^S[0-9]/ ? 2 : $1 ~ /^CPU/
	place = skip ? $1 " " : ""
	if ($(skip + 3) != "")
		row(place $(skip + 3), $(skip + 1))
	# A metric that -M asked for
	if ($NF ~ /bandwidth|bw_use/)
		row(place $NF, $(NF - 1))
}
