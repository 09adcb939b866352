# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Runs perf commands for the kernel's uncore PMUs under steady traffic, without
# the module and with it, and compares what they print. Needs --icount.

# shellcheck source=selftests/lib/test.sh
. "${BASH_SOURCE[0]%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

# shellcheck disable=SC2034
readonly RAW=event=0x83,umask=1,ch_mask=0xff,fc_mask=7

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; labctl quiet' EXIT
mkfifo "$scratch/counting"
# A file, as "perf iostat" splits its arguments again.
# shellcheck disable=SC2016
echo 'echo >"$1"; exec sleep 1' >"$scratch/workload"
# What follows "perf", split at spaces
commands=()

# Every flow has its own rate, and the sockets differ.
start_traffic()
{
	local socket box part kind rate=200000000

	while read -r _ socket box part _; do
		for kind in '0x83 0x01' '0x83 0x04' '0xc0 0x01' '0xc0 0x04'; do
			# shellcheck disable=SC2086
			labctl steady "$socket" iio "$box" "$part" $kind $((rate += 50000000))
		done
	done < <(labctl devices drive | grep present)
	for socket in 0 1; do
		labctl steady "$socket" cha 1 - 0x50 0x01 $((rate += 50000000))
		labctl steady "$socket" imc 0 - 0x04 0x0f $((rate += 50000000))
	done
}

# run_perf COMMAND FILE: the workload writes a line to FILE once perf counts
run_perf()
{
	local words

	read -ra words <<<"$1"
	[[ ${words[0]} != stat ]] || words+=(-x ';')
	LC_ALL=C perf "${words[@]}" -- sh "$scratch/workload" "$2" 2>&1 |
		awk -f "${BASH_SOURCE[0]%/*}/rows.awk" | sort
}

# Keeps in $scratch/N what each command prints, unless this perf does not know it.
record_without_the_module()
{
	local i rows known=0

	module_restore_later
	module_unload
	for i in "${!commands[@]}"; do
		# For a metric that it lacks, perf 5.10 counts its default events.
		if rows=$(run_perf "${commands[i]}" /dev/null) &&
			[[ $rows =~ =[0-9.]*[1-9] && $rows != *cpu-clock* ]]; then
			echo "$rows" >"$scratch/$i"
			known=$((known + 1))
		else
			note "counts nothing even without the module: perf ${commands[i]}"
		fi
	done
	note "$(perf version): $known of ${#commands[@]} commands count"
	((known >= $1))
}

after_insmod()
{
	run_perf "$1" /dev/null
}

# The exporter opens its events while the command counts, and must stay up.
before_the_exporter()
{
	(read -r <"$scratch/counting" && exec iio-custom export -o "$scratch/late.prom") >&2 &
	defer wait "$!"
	defer kill "$!"
	run_perf "$1" "$scratch/counting"
	[[ -e $scratch/late.prom ]] || fail "the exporter is not running"
}

# compare WHEN PERCENT: runs every recorded command through the function WHEN
compare()
{
	local i differences failures=0

	for i in "${!commands[@]}"; do
		[[ -e $scratch/$i ]] || continue
		("$1" "${commands[i]}") >"$scratch/now" || echo "failed=1" >>"$scratch/now"
		differences=$(awk -v percent="$2" -f "${BASH_SOURCE[0]%/*}/compare.awk" \
			"$scratch/$i" "$scratch/now") || failures=$((failures + 1))
		[[ ! $differences ]] || note "perf ${commands[i]}: $differences"
	done
	((failures == 0))
}

compare_after_the_exporter()
{
	exporter_start
	compare after_insmod "$1"
}

# test_commands N: at least N of them must count with this perf
test_commands()
{
	start_traffic
	tap_test "the commands count without the module" record_without_the_module "$1"
	# Where the kernel's events take turns, one turn more or less is up to 1.6%.
	tap_test "loading the module changes no number" compare after_insmod 2
	tap_test "nor does an exporter that started first" compare_after_the_exporter 3
	tap_test "nor does an exporter that starts later" compare before_the_exporter 3
	tap_done
}
