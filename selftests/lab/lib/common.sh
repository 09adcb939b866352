# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# Where the lab keeps things, and how its scripts report.

set -euo pipefail
shopt -s inherit_errexit nullglob

TOP=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
LAB=$TOP/selftests/lab
# Shared by all checkouts.
CACHE=$(realpath -m "${XDG_CACHE_HOME:-$HOME/.cache}/iio_custom")
# What is built from this checkout.
BUILD=$CACHE/build/$(sha256sum <<<"$TOP" | cut -c 1-12)

PATH=$PATH:/usr/sbin:/sbin
# The variables of a make that called us are not meant for the ones we call.
unset MAKEFLAGS MFLAGS MAKELEVEL

say() {
	echo "lab: $*" >&2
}

die() {
	say "$@"
	exit 2
}

# locked PATH COMMAND...: run COMMAND as the only one at work on PATH.
locked() (
	mkdir -p "${1%/*}"
	exec {lock}>"$1.lock"
	flock "$lock"
	"${@:2}"
)

# quietly COMMAND...: show a program's output only if it fails.
quietly() {
	local output

	output=$("$@" 2>&1) || {
		tail -n 40 <<<"$output" >&2
		die "failed: $*"
	}
}

# project_files [PATH...]: what .gitignore lets through, in a tarball too.
project_files() {
	[[ -d $CACHE/empty.git ]] ||
		locked "$CACHE/empty.git" git init -q --bare "$CACHE/empty.git"
	git -C "$TOP" --git-dir="$CACHE/empty.git" --work-tree=. \
		ls-files --others --exclude-standard -- "$@"
}
