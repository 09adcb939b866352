# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034

# shellcheck source=selftests/lib/test.sh
. "${BASH_SOURCE[0]%/*}/../lib/test.sh"

readonly LEFT_OUT=/sys/kernel/debug/iio_custom/left_out
TOP=$(realpath "${BASH_SOURCE[0]%/*}/../..")

if [[ ${LAB_MACHINE-} ]]; then
	PERFS=(perf-6.1 perf-6.12 perf-7.3)
else
	PERFS=(perf)
fi

# Each of Intel's names that is published, as PMU/NAME
published()
{
	{ find "$PMUS"/{cpu,iio_custom}*/events -name '*.*' 2>/dev/null || true; } |
		sed -E "/\.(scale|unit)$/d; s,^$PMUS/,,; s,/events/,/," | sort
}

first_of_each()
{
	awk '!seen[$0]++'
}

# attributes PERF ARGUMENT...: the type, configs and period of each event that perf opens
attributes()
{
	"$1" "$2" -vv "${@:3}" 2>&1 | awk '
		/^perf_event_attr:/ { inside = 1; line = ""; next }
		inside && /^-/ { inside = 0; print line }
		inside && /^  (type|config|\{ (bp_|sample_period))/ {
			gsub(/\(.*|[{,}]/, ""); $1 = $1; line = line " " $0
		}' | first_of_each
}

# wrote MSR_PATTERN VALUE [MASK]: a write since "labctl record" has these bits
wrote()
{
	local cpu msr value

	while read -r cpu msr value; do
		[[ ! $msr =~ ^($1)$ ]] || (((value & ${3:--1}) != $2)) || return 0
	done < <(labctl writes)
	fail "no write of $2 to $1 in: $(labctl writes | xargs)"
}

# What the kernel holds in slabs and vmalloc space, once its caches are dropped
kernel_kib()
{
	local shrink

	echo 3 >/proc/sys/vm/drop_caches
	# Time for deferred frees
	sleep 2
	for shrink in /sys/kernel/slab/*/shrink; do
		[[ -L ${shrink%/*} ]] || echo 1 >"$shrink"
	done
	awk 'FILENAME ~ /slabinfo/ && FNR > 2 { kib += $2 * $4 / 1024 }
		/^(VmallocUsed|Percpu):/ { kib += $2 }
		END { printf "%d\n", kib }' /proc/slabinfo /proc/meminfo
}
