# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# Runs "perf stat" and takes its table apart. PERF= picks the program.
#
#	perf_stat --per-socket -e iio_custom/ib_write/ -- sleep 1
#	perf_value iio_custom/ib_write/ S1

# perf_stat ARGUMENT...: fills $perf_table; the workload's standard output is dropped
perf_stat()
{
	perf_table=$(LC_ALL=C "${PERF:-perf}" stat -x ';' "$@" 2>&1 >/dev/null) || {
		echo "$perf_table" >&2
		return 1
	}
	echo "$perf_table"
}

# perf_field OFFSET EVENT [SOCKET]: in each row of EVENT, the field OFFSET away from its name
perf_field()
{
	local line fields i found=

	while IFS= read -r line; do
		[[ -z ${3-} || ";$line" == *";$3;"* ]] || continue
		IFS=';' read -ra fields <<<"$line"
		for i in "${!fields[@]}"; do
			[[ ${fields[i]} == "$2" ]] || continue
			echo "${fields[i + $1]%.[0-9]*}"
			found=1
		done
	done <<<"$perf_table"
	[[ $found ]] || echo "no row for $2"
}

# Each takes EVENT [SOCKET] and prints a line for each row. Fractions are cut off.
perf_value() { perf_field -2 "$@"; }
perf_unit() { perf_field -1 "$@"; }
perf_percent() { perf_field 2 "$@"; }

# perf_sum EVENT [SOCKET]: over all its rows, as with -I or --per-socket
perf_sum()
{
	local value sum=0

	while read -r value; do
		[[ $value =~ ^[0-9]+$ ]] || {
			echo "$value"
			return
		}
		sum=$((sum + value))
	done <<<"$(perf_value "$@")"
	echo "$sum"
}
