# SPDX-License-Identifier: GPL-2.0
#
# Turns the output of "perf stat -x ';'" or "perf iostat" into lines of NAME=VALUE.

function row(name, value) {
	if (value ~ /^[0-9.]+$/)
		print name "#" ++seen[name] "=" value
	else if (name ~ /iio_custom/ && !extra++)
		print "extra=" value
}

# perf 7.3 labels a sum with any one of its PMUs, and moves the pattern among the terms.
function without_the_pmu(event) {
	if (event !~ /^iio_custom/) {
		sub(/^[^\/]*\//, "", event)
		sub(/^[^,]*\*[^,]*,/, "", event)
	}
	return event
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
	# With --per-socket, the socket and its number of CPUs come first.
	skip = $1 ~ /^S[0-9]/ ? 2 : 0
	place = skip ? $1 " " : ""
	if ($(skip + 3) != "")
		row(place without_the_pmu($(skip + 3)), $(skip + 1))
	# A metric that -M asked for
	if ($NF ~ /bandwidth/)
		row(place $NF, $(NF - 1))
}
