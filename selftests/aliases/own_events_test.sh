#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Builds the module with the user's own event files, then boots it.

# shellcheck source=selftests/aliases/common.sh
. "${0%/*}/common.sh"

OWN=$TOP/selftests/aliases/own

build()
{
	"$TOP/selftests/lab/build-module" 6.12 "$@"
}

# Runs in the guest.
report()
{
	insmod "$1"
	cd "$PMUS"
	grep '' cpu/events/{,intel.}l1d.replacement cpu/events/{mine.misses,lsd.uops} \
		iio_custom/events/intel.pcm.dma.all* iio_custom_cha/events/intel.my_tor.hit*
	grep -E '/(intel\.)?(my|mine|tsc)' "$LEFT_OUT"
	grep -o +user iio_custom/caps/data_version
}

own_events_are_published()
{
	local module

	module=$(build EVENTS="$OWN/list.json $OWN/config.txt $OWN/opCode-6-106.txt" EVENTS_CPU=6-6a)
	"$TOP/selftests/lab/run" --no-module --no-build - "$module" <<-END | diff - "$OWN/expected"
		PMUS=$PMUS LEFT_OUT=$LEFT_OUT
		$(declare -f report)
		report "\$1"
	END
}

tap_test "own events are published, override and are checked" own_events_are_published
tap_done
