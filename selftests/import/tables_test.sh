#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Regenerating the tables from a Linux tree.

# shellcheck source=selftests/import/common.sh
. "${0%/*}/common.sh"

EVENTS=$TOP/module/events

regenerates_what_is_committed()
{
	mkdir fresh
	cp "$EVENTS"/*.txt fresh
	"$IMPORTER" --tables fresh --linux "$("$TOP/selftests/lab/provide" source-7.3)"
	diff -r "$EVENTS" fresh
}

late_fault_replaces_nothing()
{
	local x86=tree/tools/perf/pmu-events/arch/x86

	mkdir -p kept $x86/{first,second}
	cp "$EVENTS/errata.txt" kept
	printf '%s\n' 'GenuineIntel-6-1[AB],v1,first,core' 'GenuineIntel-6-2A-[0-2],v2,second,core' \
		'AuthenticAMD-23-1,v1,other,core' >$x86/mapfile.csv
	json '"EventName": "a.b", "EventCode": "1"' | tee $x86/first/a.json >$x86/second/a.json
	"$IMPORTER" --tables kept --linux tree
	expect_eq "$(grep -h -e ^cpus -e ^version kept/*.events | xargs)" \
		"version v1 cpus 6-1a 6-1b version v2 cpus 6-2a-[012]"

	cp -r kept before
	json '"EventName": "a.b", "EventCode": "2"' >$x86/first/a.json
	json '"EventName": "a.b", "EventCode": "0x1000"' >$x86/second/a.json
	expect_failure 'second/a.json:2: .*too wide' "$IMPORTER" --tables kept --linux tree
	diff -r before kept
}

# The values are from Intel's lists and from the kernel's drivers.
has_the_bits_that_linux_lost()
{
	local model name terms

	while read -r model name terms; do
		expect_eq "$(awk -v name="$name" '$1 == name { print $2; exit }' \
			"$EVENTS/$model.events")" "$terms" "$model $name"
	done <<-END
		haswellx unc_q_rxl_flits_g1.snp event=0x102,umask=0x1
		jaketown unc_u_msg_chnl_size_count.4b event=0x147,umask=0x1
		icelakex unc_cha_tor_inserts.hit event=0x35,umask=0x100
		sapphirerapids unc_m2m_cms_clockticks event=0xc0,umask=0x80000000
		arrowlake br_inst_retired.cond_taken_fwd event=0xc4,umask=0x100
		skylakex unc_cha_tor_inserts.ia_miss_drd event=0x35,umask=0x21,config1=0x4043300000000
		knightslanding cpu_clk_unhalted.ref event=0x3c,umask=0x1
		nehalemep cpu_clk_unhalted.ref event=0x0,umask=0x3
		lunarlake topdown_fe_bound.all event=0x9c,umask=0x1
	END
}

extra_names_need_no_errata()
{
	csplit -sz "$EVENTS/extra-names.txt" '/^table/' '{*}'
	rm xx00
	import xx* >extra
	expect_eq "$(grep erratum= extra | grep -v erratum=unset-filter)" ""
}

rule_needs_a_reason()
{
	mkdir bare
	printf '%s\n' 'erratum e' 'for cpu m' 'a.b -> umask=1' >bare/errata.txt
	expect_failure "errata.txt:3: .*'reason'" "$IMPORTER" --tables bare --linux .
}

tap_test "Linux 7.3 and the errata give the committed tables" regenerates_what_is_committed
tap_test "a fault in the last model replaces no table" late_fault_replaces_nothing
tap_test "the tables have the bits that Linux lost" has_the_bits_that_linux_lost
tap_test "the extra names are already correct" extra_names_need_no_errata
tap_test "a rule needs a reason" rule_needs_a_reason
tap_done
