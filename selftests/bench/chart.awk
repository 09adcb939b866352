# SPDX-License-Identifier: GPL-2.0
#
# Usage: awk -f records.awk -f chart.awk RECORDS rows
#
# Draws the rows that have a caption, for the first machine, as an SVG. Each
# pair of bars has its own scale.

BEGIN {
	WIDTH = 760
	LEFT = 250
	LONGEST = 350
	TOP = 40
	PAIR = 42
}

function bar(y, value, most, colour, text,    size)
{
	size = LONGEST * value / most
	body = body sprintf("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>\n",
			    LEFT, y, size, colour)
	body = body sprintf("<text x=\"%d\" y=\"%d\">%s %s</text>\n",
			    LEFT + size + 6, y + 11, number(value), text)
}

!read_row() || caption == "" || !compare(machines[1]) {
	next
}

{
	y = TOP + PAIR * pairs++
	body = body sprintf("<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n",
			    LEFT - 10, y + 19, caption)
	bar(y, theirs, theirs > ours ? theirs : ours, "#aaa", peer_name[peer])
	bar(y + 16, ours, theirs > ours ? theirs : ours, "#0b6bcb", "iio_custom")
}

END {
	printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" %s>\n",
	       WIDTH, TOP + PAIR * pairs, "font-family=\"sans-serif\" font-size=\"12\""
	print "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
	printf "<text x=\"12\" y=\"22\" font-weight=\"bold\">%s %s machine (less is better)</text>\n",
	       "Priced microseconds on the lab's", machines[1]
	print body "</svg>"
}
