# SPDX-License-Identifier: GPL-2.0
#
# Reads a run's records, "MACHINE SUBJECT WORK METRIC VALUE", from the first file.

BEGIN {
	# In microseconds
	INSTRUCTION = 0.0005
	CALL = 2
	access = ACCESS = 0.5
	CHEAP_ACCESS = 0.2
	DEAR_ACCESS = 1

	peer_name["uncore"] = "uncore_*_N"
	peer_name["iostat"] = "perf iostat"
	peer_name["pcm"] = "pcm-iio"
	peer_name["unloaded"] = "no module"
}

FILENAME == ARGV[1] {
	if (!($1 in seen))
		machines[++nr_machines] = $1
	seen[$1]
	figures[$1, $2, $3, $4] = $5
	next
}

# "" if it was not measured
function figure(machine, subject, work, metric,    key)
{
	key = machine SUBSEP subject SUBSEP work SUBSEP
	if (metric == "time" && (key "instructions") in figures)
		return INSTRUCTION * figures[key "instructions"] + CALL * figures[key "calls"] + \
		       access * figures[key "accesses"]
	return (key metric) in figures ? figures[key metric] + 0 : ""
}

function more_is_better(metric)
{
	return metric == "share"
}

# Our figure with the source that does worse
function our_figure(machine, work, metric,    borrowed, direct)
{
	borrowed = figure(machine, "borrowed", work, metric)
	direct = figure(machine, "direct", work, metric)
	if (borrowed == "" || direct == "")
		return borrowed == "" ? direct : borrowed
	return (borrowed < direct) == more_is_better(metric) ? borrowed : direct
}

# Takes a line of the file "rows" apart; false if it is no row.
function read_row(    field, pair, works)
{
	if (/^[#=]|^$/)
		return 0
	split($0, field, / *\| */)
	works = split(field[1], pair, ":")
	work = pair[1]
	peer_work = pair[works]
	metric = field[2]
	peer = field[3]
	target = field[4]
	label = field[5]
	caption = field[6]
	return 1
}

# Sets "ours" and "theirs" for that row; false if the run lacks one.
function compare(machine)
{
	ours = our_figure(machine, work, metric)
	theirs = figure(machine, peer, peer_work, metric)
	return ours != "" && (peer == "" || theirs != "")
}

# How many times better ours is; "" if that has no value
function ratio()
{
	if (theirs == "" || (more_is_better(metric) ? theirs : ours) == 0)
		return ""
	return more_is_better(metric) ? ours / theirs : theirs / ours
}

function number(value,    text)
{
	if (value == "")
		return "-"
	if (value >= 1e7)
		return number(value / 1e6) " M"
	if (value < 100 && value != int(value))
		return sprintf(value < 10 ? "%.2f" : "%.1f", value)
	for (text = sprintf("%.0f", value); match(text, /[0-9][0-9][0-9][0-9](,|$)/);)
		text = substr(text, 1, RSTART) "," substr(text, RSTART + 1)
	return text
}
