#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# pcm-iio and the module agree on each drive's socket, stack, part and rate.
# Needs --icount for the rates, and --lenient.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

in_lab || tap_skip_all "needs the lab"

# The lab only makes the traffic here, at a rate that tells the drives apart.
start_traffic()
{
	local socket box part rate=0

	defer labctl quiet
	while read -r _ socket box part _; do
		labctl steady "$socket" iio "$box" "$part" 0x83 0x01 $((rate += 250000))
	done < <(labctl devices drive)
}

# SOCKET SLOT PART ROOT_PORT BYTES_A_SECOND for each drive, the slowest first
rows_of_module()
{
	local address port events=() event listing stack

	for address in $(drives); do
		events+=(-e "iio_custom/ib_write,bdf=$(bdf "$address"),name=at$(bdf "$address")/")
	done
	perf_stat "${events[@]}" -- sleep 1 >&2
	while read -r address _ _ _ port _; do
		event=at$(bdf "$address")
		listing=$PMUS/iio_custom/ports/$port
		stack=$PMUS/iio_custom/stacks/$(<"$listing/die").$(<"$listing/box")
		echo "$(cat "$stack"/{die,slot} "$listing/part" | xargs) ${port#*:}" \
			$(($(perf_value "$event") * 1000000000 / $(perf_field 1 "$event")))
	done < <(labctl devices drive)
}

# rows_of_pcm PROGRAM [SECONDS]
rows_of_pcm()
{
	local table

	table=$(mktemp)
	modprobe msr
	"$1" "${2:-1}" -i=1 -root-port -csv="$table" >&2
	awk -F , '$1 ~ /^Socket[0-9]/ && $5 {
		split($3, name, " ")
		print substr($1, 7), name[3], substr($4, 5, 1), $2 ~ /:/ ? $2 : "-", $5
	}' "$table" | sort -n -k 5
	rm "$table"
}

# Every load measures anew, on counters that pcm-iio keeps programming.
reload_until()
{
	local loads=0

	until [[ -e $1 ]]; do
		rmmod iio_custom
		insmod "$IIO_CUSTOM_KO" aliases=none
		loads=$((loads + 1))
		sleep 0.4
	done
	echo "$loads loads"
}

# pcm-iio divides by the time that it meant to sleep, and any insmod can wake it 2 ms
# late, even with measure=0. Over 4 seconds that is under 1% of an event's window.
measuring_does_not_disturb_pcm()
{
	local alone beside i stop

	start_traffic
	mapfile -t alone < <(rows_of_pcm pcm-iio-trixie 4)
	stop=$(mktemp -u)
	defer module_reload
	reload_until "$stop" &
	mapfile -t beside < <(rows_of_pcm pcm-iio-trixie 4)
	touch "$stop"
	wait $!

	expect_eq "${#beside[@]}" "$(drives | wc -l)" "rows"
	for i in "${!alone[@]}"; do
		expect_eq "${beside[i]% *}" "${alone[i]% *}"
		expect_near "${beside[i]##* }" "${alone[i]##* }" 2 "rate"
	done
}

agrees_with()
{
	local ours theirs i our their

	start_traffic
	mapfile -t ours < <(rows_of_module)
	mapfile -t theirs < <(rows_of_pcm "$1")
	printf '%s\n' module: "${ours[@]}" "$1:" "${theirs[@]}"

	expect_eq "${#ours[@]} ${#theirs[@]}" "$(drives | wc -l) $(drives | wc -l)" "rows"
	for i in "${!ours[@]}"; do
		read -ra our <<<"${ours[i]}"
		read -ra their <<<"${theirs[i]}"
		expect_eq "${our[*]:0:3}" "${their[*]:0:3}" "socket, stack and part"
		expect_near "${our[4]}" "${their[4]}" 2 "rate"
		# It puts the chipset's ports under 00:00.0, and its older release may name none.
		[[ ${their[3]} == - || ${our[3]} == 00:* ]] || expect_eq "${our[3]}" "${their[3]}"
	done
}

tap_test "agrees with pcm-iio of Debian 13" agrees_with pcm-iio-trixie
case $LAB_MACHINE in
skx | icx | snr-x16 | spr) tap_test "agrees with pcm-iio of Debian 12" agrees_with pcm-iio ;;
esac
[[ $LAB_MACHINE != icx ]] || tap_test "measuring does not disturb it" measuring_does_not_disturb_pcm
tap_done
