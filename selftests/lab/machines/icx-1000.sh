# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# icx with eight switches full of cards: just over 1,000 PCI functions.
. ./icx.sh

for number in 0 1; do
	socket $number
	for stack in 1 2 4 5; do
		on $stack
		if [[ $number.$stack == 0.1 ]]; then
			port 05 0x347d 3
		else
			port 02 0x347a 0
		fi
		switch
		for position in {0..9} a b c; do
			downstream "$position"
			card 8
		done
	done
done
