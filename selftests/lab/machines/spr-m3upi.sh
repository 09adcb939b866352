# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# spr with an M3UPI box for each link. To the model and labctl, those are of the unit m2m.
. ./spr.sh

for number in 0 1; do
	socket $number
	on ubox
	for link in 0 1; do
		pci_box m2m $link "0$((5 + link)).1" 0x3246 0xa0 control=0x38 counter=8 \
			new-style=on discovery-type=9
	done
done
