# SPDX-License-Identifier: GPL-2.0
# Every way of naming the kernel's uncore PMUs and their events, with the kernel's own perf

# shellcheck source=selftests/coexist/neighbour.sh
. "${0%/*}/neighbour.sh"

readonly READS=${RAW/umask=1/umask=4} PEERS=${RAW/umask=1/umask=2} OUT=${RAW/0x83/0xc0}
readonly CHA=event=0x50,umask=1 IMC=event=0x04,umask=0x0f

stat()
{
	local events

	for events; do
		commands+=("stat -a -e $events")
	done
}

# Each spelling of a PMU, for three units at once. Patterns stay unexpanded.
for pmu in uncore_@_0 uncore_@ @ @_0 'uncore_@_*' 'uncore_@*' '@*' '*@*'; do
	cha=${pmu/@/cha}
	stat "${pmu/@/iio}/$RAW/,${cha/_0/_1}/$CHA/,${pmu/@/imc}/$IMC/"
done

# Terms that several units have, also ours
stat "uncore_iio_*/$CHA/,uncore_iio_0/$RAW/" "uncore_*/$CHA/" "*iio*/config=0x70ff000000183/"

# Names from sysfs and from perf's own tables, bare and with a PMU
stat cas_count_read,bw_in_port0 'uncore_imc/cas_count_read/' '*imc*/cas_count_read/' \
	'uncore_iio_free_running_*/bw_in_port0/' \
	unc_iio_data_req_of_cpu.mem_write.part0,unc_cha_requests.reads_local,unc_m_cas_count.rd \
	'uncore_iio_*/unc_iio_data_req_of_cpu.mem_write.part0/'

# Groups that fill the boxes, take turns, or are pinned
stat "{uncore_iio_*/$RAW/,uncore_iio_*/$READS/,uncore_iio_*/$OUT/}" \
	"{uncore_iio_0/$RAW/,uncore_iio_0/$PEERS/},uncore_iio_0/$READS/" \
	"uncore_iio/$RAW/,uncore_iio/$READS/,uncore_iio/$PEERS/" \
	"uncore_iio_0/$RAW/D,uncore_iio_0/$READS/D"

commands+=("stat -a --per-socket -e uncore_iio_*/$RAW/" "stat -C 0 -e uncore_iio_*/$RAW/"
	   "stat -a -M memory_bandwidth_read" "stat -a -M io_bandwidth_write,memory_bandwidth_total"
	   iostat)
# perf 6.1 knows no patterns, which leaves it 12 commands.
case $(perf version) in
*' 6.1.'*) test_commands 12 ;;
*) test_commands 15 ;;
esac
