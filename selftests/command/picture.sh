#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Draws the screen of "top", with made-up traffic and link speeds, as SVG:
#
#	selftests/lab/run --icount selftests/command/picture.sh >Documentation/top.svg

# shellcheck source=selftests/command/common.sh
. "${0%/*}/common.sh" >/dev/null
# shellcheck source=selftests/command/terminal.sh
. "${0%/*}/terminal.sh"

readonly WIDTH=100 HEIGHT=9

capture()
(
	for drive in "${drives[@]:0:2}" "${drives[3]}"; do
		fast_link "$drive"
	done
	slow_link "${drives[2]}"
	steady "${drives[2]}" ib_write 6900000000
	steady "${drives[2]}" ib_read 54000000
	steady "${drives[0]}" ib_read 4950000000
	steady "${drives[0]}" ib_write 610000
	steady "${drives[3]}" ib_write 1240000000
	steady "${drives[3]}" ib_read 830000000
	open_terminal $WIDTH $HEIGHT 'iio-custom top'
	await_screen 'GB/s'
	sleep 2
	terminal capture-pane -peN
)

# Each run of one colour is stretched over its cells, so that any font lines up.
to_svg()
{
	awk -v width=$((WIDTH * 8)) -v height=$((HEIGHT * 18)) '
	BEGIN {
		FS = "\033[[]"
		fill = plain = "#ddd"
		colour["31m"] = "#f66"; colour["32m"] = "#5c6"; colour["33m"] = "#ec4"
		colour["7m"] = dark = "#181c20"
		print "<!-- SPDX-License-Identifier: GPL-2.0 -->"
		printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\"" \
		       " font-family=\"monospace\" font-size=\"13.3\" xml:space=\"preserve\">\n",
		       width + 16, height + 16
		print "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"" dark "\"/>"
	}
	{
		x = 8
		for (i = 1; i <= NF; i++) {
			text = $i
			if (i > 1) {
				code = substr(text, 1, index(text, "m"))
				text = substr(text, length(code) + 1)
				fill = code in colour ? colour[code] : plain
			}
			span = 8 * length(text)
			if (fill == dark && span)
				printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\" fill=\"%s\"/>\n",
				       x, NR * 18 - 10, span, plain
			if (text ~ /[^ ]/)
				printf "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"%s\">%s</text>\n",
				       x, NR * 18 + 4, span, fill, text
			x += span
		}
	}
	END { print "</svg>" }'
}

read_lab_drives
capture | to_svg
