# SPDX-License-Identifier: GPL-2.0
#
# Usage: awk -f records.awk -f report.awk RECORDS rows
#
# Prints Markdown tables that also line up in a terminal.

function is_met(machine,    bounds)
{
	if (target ~ /limit/ && ours >= 0.97 * our_figure(machine, work, "limit"))
		return 1
	if (target ~ /^</)
		return ours < substr(target, 2) + 0
	if (split(target, bounds, " and ") > 1 &&
	    bounds[2] * our_figure(machine, work, "accesses") > \
	    figure(machine, peer, peer_work, "accesses"))
		return 0
	return ratio() >= bounds[1] + 0
}

function ratio_text()
{
	return ratio() == "" ? "-" : sprintf(ratio() < 10 ? "%.2fx" : "%.1fx", ratio())
}

function ratio_at(machine, price,    text)
{
	access = price
	compare(machine)
	text = ratio_text()
	access = ACCESS
	compare(machine)
	return text
}

function put_further(machine, name)
{
	if (name == "spread")
		put("At " CHEAP_ACCESS " / " DEAR_ACCESS " us", !peer ? "-" : \
		    ratio_at(machine, CHEAP_ACCESS) " / " ratio_at(machine, DEAR_ACCESS))
	else
		put(toupper(substr(name, 1, 1)) substr(name, 2),
		    (peer ? number(figure(machine, peer, peer_work, name)) " / " : "") \
		    number(our_figure(machine, work, name)))
}

function verdict(machine)
{
	if (target == "")
		return ""
	nr_targets++
	if (!is_met(machine))
		return target " MISSED"
	nr_met++
	return target " met"
}

function put(title, text)
{
	cells[0, ++column] = title
	cells[nr_rows, column] = text
	if (text != "-" && text != "")
		used[column]
}

function add_row(machine,    i)
{
	nr_rows++
	column = 0
	put("Work", label)
	put("Machine", machine)
	put("Peer", peer_name[peer])
	put("Peer's", number(theirs))
	put("Ours", number(ours))
	put("Ratio", ratio_text())
	put("Target", verdict(machine))
	for (i = 1; i <= nr_further; i++)
		put_further(machine, further[i])
}

function print_table(    row, i, width, line, rule)
{
	if (!nr_rows)
		return
	for (i = 1; i <= column; i++)
		for (row = 0; row <= nr_rows; row++)
			if (length(cells[row, i]) > width[i])
				width[i] = length(cells[row, i])

	printf "### %s\n\n", title
	for (row = 0; row <= nr_rows; row++) {
		line = rule = "|"
		for (i = 1; i <= column; i++) {
			if (!(i in used))
				continue
			line = line sprintf(" %" (i <= 3 ? "-" : "") width[i] "s |", cells[row, i])
			rule = rule sprintf(" %" width[i] "s%s|", "", i <= 3 ? " " : ":")
		}
		gsub(/ /, "-", rule)
		print line (row ? "" : "\n" rule)
	}
	print ""
	nr_rows = 0
	split("", used)
}

/^= / {
	print_table()
	split(substr($0, 3), parts, / *\| */)
	title = parts[1]
	nr_further = split(parts[2], further, " ")
}

read_row() {
	for (m = 1; m <= nr_machines; m++)
		if (compare(machines[m]))
			add_row(machines[m])
}

END {
	print_table()
	printf "%d of %d targets are met.\n", nr_met, nr_targets
}
