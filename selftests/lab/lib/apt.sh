# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Debian packages of any release, unpacked into the cache. apt runs with a
# configuration of its own for each release, so the host's stays untouched.

KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg

debian_mirror() {
	# shellcheck disable=SC2016
	apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' |
		sed -n 1p | grep . ||
		die "apt knows no Debian mirror; run apt-get update"
}

apt_configure() {
	local release=$1 dir=$CACHE/apt/$1 suites=("$1") suite mirror

	# Mirrors drop superseded packages, so old lists are no use.
	[[ -e $dir/updated && $(find "$dir/updated" -mmin -600) ]] && return

	mirror=$(debian_mirror)
	[[ $release == bullseye ]] || suites+=("$release-backports")
	mkdir -p "$dir"/{lists/partial,archives/partial,none}
	for suite in "${suites[@]}"; do
		echo "deb [arch=amd64 signed-by=$KEYRING] $mirror $suite main"
		[[ $suite != bookworm ]] ||
			echo "deb-src [signed-by=$KEYRING] $mirror $suite main"
	done >"$dir/sources.list"
	: >"$dir/status"
	cat >"$dir/apt.conf" <<-EOF
		Dir::Etc::sourcelist "$dir/sources.list";
		Dir::Etc::sourceparts "$dir/none";
		Dir::Etc::preferences "$dir/none/preferences";
		Dir::Etc::preferencesparts "$dir/none";
		Dir::State "$dir";
		Dir::State::status "$dir/status";
		Dir::Cache "$dir";
		Dir::Cache::pkgcache "pkgcache.bin";
		Dir::Cache::srcpkgcache "srcpkgcache.bin";
		APT::Install-Recommends "false";
		APT::Sandbox::User "$(id -un)";
		Acquire::Languages "none";
		Acquire::Retries "3";
		#clear APT::Update::Post-Invoke;
		#clear APT::Update::Post-Invoke-Success;
	EOF
	say "reading the package lists of Debian $release"
	quietly apt-get -c "$dir/apt.conf" update --error-on=any
	touch "$dir/updated"
}

# apt_in RELEASE get|cache ARG...
apt_in() {
	locked "$CACHE/apt/$1" apt_configure "$1"
	"apt-$2" -c "$CACHE/apt/$1/apt.conf" "${@:3}"
}

# newest_package RELEASE REGEX: the matching name with the highest version in it.
newest_package() {
	apt_in "$1" cache pkgnames | grep -xE "$2" | sort -V | tail -n 1 ||
		die "Debian $1 has no package like $2"
}

# newest_version RELEASE PACKAGE SERIES: PACKAGE=VERSION, for apt.
newest_version() {
	apt_in "$1" cache madison "$2" |
		awk -v series="$3." '/Packages$/ && index($3, series) == 1 { print $1 "=" $3 }' |
		sort -V | tail -n 1 | grep . ||
		die "Debian $1 has no $2 $3"
}

# dependencies RELEASE PACKAGE...: PACKAGE=VERSION for them and all they need.
dependencies() {
	apt_in "$1" get --simulate install "${@:2}" |
		sed -n 's/^Inst \([^ ]*\) (\([^ ]*\) .*/\1=\2/p'
}

# unpack RELEASE PACKAGE...: into the current directory.
unpack() {
	local deb

	apt_in "$1" get -qq download "${@:2}"
	for deb in *.deb; do
		dpkg-deb --extract "$deb" .
		rm "$deb"
	done
}

# unpack_runnable RELEASE PACKAGE...: the same, with the libraries they need.
unpack_runnable() {
	local packages

	packages=$(dependencies "$@")
	mapfile -t packages <<<"$packages"
	unpack "$1" "${packages[@]}"
}

# relocate ROOT PATH...: make the programs under PATH use the C library that
# was unpacked in ROOT. Unlike a chroot, this needs no privileges.
relocate() {
	local root=$1 libs=("$1"/{,usr/}lib/x86_64-linux-gnu) loader program

	loader=$(find "$root" -path '*/x86_64-linux-gnu/ld-linux-x86-64.so.2')
	find "${@:2}" -type f -executable | while read -r program; do
		patchelf --print-interpreter "$program" &>/dev/null || continue
		patchelf --set-interpreter "$loader" "$program"
		patchelf --force-rpath --set-rpath "${libs[0]}:${libs[1]}" "$program"
	done
}
