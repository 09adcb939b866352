# SPDX-License-Identifier: GPL-2.0
#
# Turns the output of "perf stat -x ';'" or "perf iostat" into lines of NAME=VALUE.

function row(name, value) {
	if (value ~ /^[0-9.]+$/)
		print name "#" ++seen[name] "=" value
	else if (name ~ /iio_custom/ && !extra++)
		print "extra=" value
}

# perf 7.3 labels a sum with its pattern, or with any box and the pattern as a term.
function without_the_box(event) {
	if (event !~ /^iio_custom/) {
		sub(/_[0-9]+\//, "/", event)
		sub(/\/[^,]*\*[^,]*,/, "/", event)
		gsub(/^uncore_|\*/, "", event)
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
	if ($(skip + 3) != "") {
		label[++events] = place $(skip + 3)
		count[events] = $(skip + 1)
		bare[events] = place without_the_box($(skip + 3))
		rows_of[bare[events]]++
	}
	# A metric that -M asked for
	if ($NF ~ /bandwidth/)
		row(place $NF, $(NF - 1))
}

# Where it prints a row for each box, only the label tells them apart: their order varies.
END {
	for (i = 1; i <= events; i++)
		row(rows_of[bare[i]] > 1 ? label[i] : bare[i], count[i])
}
