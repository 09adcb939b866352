# SPDX-License-Identifier: GPL-2.0
#
# Usage: awk -f records.awk -f report.awk RECORDS rows
#
# Prints Markdown tables that also line up in a terminal.

BEGIN {
	heading["reads"] = "MSR reads"
	heading["writes"] = "MSR writes"
	heading["calls"] = "Cross-CPU calls"
	heading["megabytes"] = "Megabytes"
	heading["descriptors"] = "Descriptors"
}

function is_met(target, ours, theirs, metric, limit,    bound)
{
	if (target ~ /limit/ && ours >= 0.97 * limit)
		return 1
	bound = target
	gsub(/[^0-9.]/, "", bound)
	bound += 0
	if (target ~ /^<=/)
		return ours <= bound
	if (target ~ /^>=/)
		return ours >= bound
	if (ratio(ours, theirs, metric) == "")
		return theirs != "" && ours != theirs
	if (target ~ /^>/)
		return ratio(ours, theirs, metric) > bound
	return ratio(ours, theirs, metric) >= bound
}

function put(title, text)
{
	cells[0, ++column] = title
	cells[nr_rows, column] = text
	if (text != "-" && text != "")
		used[column]
}

function add_row(machine, work, metric, peer, target, label,
		 pair, peer_work, ours, theirs, times, i)
{
	i = split(work, pair, ":")
	peer_work = pair[i]
	work = pair[1]
	ours = our_figure(machine, work, metric)
	theirs = figure(machine, peer, peer_work, metric)
	if (ours == "" || (peer != "" && theirs == ""))
		return
	if (target != "") {
		nr_targets++
		if (is_met(target, ours, theirs, metric, our_figure(machine, work, "limit"))) {
			target = target " met"
		} else {
			target = target " MISSED"
			nr_missed++
		}
	}
	times = ratio(ours, theirs, metric)

	nr_rows++
	column = 0
	put("Work", label)
	put("Machine", machine)
	put("Peer", peer_name[peer])
	put("Peer's", number(theirs))
	put("Borrowed", number(figure(machine, "borrowed", work, metric)))
	put("Direct", number(figure(machine, "direct", work, metric)))
	put("Ours", number(figure(machine, "ours", work, metric)))
	put("Ratio", times == "" ? "-" : sprintf(times < 10 ? "%.2fx" : "%.1fx", times))
	put("Target", target)
	for (i = 1; i <= nr_further; i++)
		put(heading[further[i]],
		    (peer ? number(figure(machine, peer, peer_work, further[i])) " / " : "") \
		    number(our_figure(machine, work, further[i])))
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

/^#|^$/ {
	next
}

{
	split($0, field, / *\| */)
}

/^= / {
	print_table()
	title = substr(field[1], 3)
	nr_further = split(field[2], further, " ")
	next
}

{
	for (m = 1; m <= nr_machines; m++)
		add_row(machines[m], field[1], field[2], field[3], field[4], field[5])
}

END {
	print_table()
	printf "%d of %d targets are met.\n", nr_targets - nr_missed, nr_targets
}
