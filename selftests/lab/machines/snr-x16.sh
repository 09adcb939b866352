# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash source=/dev/null disable=SC2154,SC2034
# Snow Ridge with its lanes in one port, the only form that pcm-iio accepts.
. cpus/snr.sh

on 1; port 04 0x334a 4; drive a
on 0; port 09 0x18a4 4; drive c
