# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The lab's kernels. Each is a directory that holds vmlinux, lib/modules/,
# build (the headers) and, if the headers ask for a compiler that Debian 12 lacks, cc.

declare -A DEBIAN_RELEASE=(
	[5.10]=bullseye [6.1]=bookworm [6.12]=bookworm [7.3]=trixie
)
DEBUG_SERIES=6.12

# series_of KERNEL
series_of() {
	if [[ $1 == debug ]]; then
		echo "$DEBUG_SERIES"
	elif [[ $1 && -v DEBIAN_RELEASE[$1] ]]; then
		echo "$1"
	else
		die "no kernel '$1'; there are: ${!DEBIAN_RELEASE[*]} debug"
	fi
}

# Under emulation, a kernel takes seconds to decompress itself.
extract_vmlinux() {
	local image=$1 setup_sectors offset length decompress=xz

	setup_sectors=$(od -An -tu1 -j $((0x1f1)) -N 1 "$image")
	read -r offset length < <(od -An -tu4 -j $((0x248)) -N 8 "$image")
	offset=$(((setup_sectors + 1) * 512 + offset))
	[[ $(od -An -tx1 -j "$offset" -N 1 "$image") == *fd ]] || decompress=zstd
	# The payload's last word is its size, not part of the stream.
	dd if="$image" iflag=skip_bytes,count_bytes skip="$offset" \
		count=$((length - 4)) bs=1M status=none | "$decompress" -d >vmlinux
}

prepare_modules() {
	local uname=$1

	[[ -d lib/modules ]] || {
		mkdir -p lib
		mv usr/lib/modules lib/
	}
	# No lab machine has such hardware, and these are most of the modules.
	rm -rf "lib/modules/$uname"/kernel/{sound,drivers/{gpu,media,net/wireless}} \
		"lib/modules/$uname"/kernel/drivers/{infiniband,scsi,staging,usb}
	find lib/modules -name '*.ko.xz' -print0 |
		xargs -0 -r -P "$(nproc)" -n 200 xz -d
	depmod -b . "$uname"
}

# Debian's headers expect to be installed under /usr.
prepare_headers() {
	local headers=usr/src/linux-headers-$1

	sed -i "s|\([ =]\)/usr/src/|\1$PWD/usr/src/|" "$headers/Makefile"
	ln -s "$headers" build
}

# make_kernel SERIES
make_kernel() {
	local series=$1 release headers uname packages compiler

	[[ $series != debug ]] || {
		make_debug_kernel
		return
	}
	release=${DEBIAN_RELEASE[$series]}
	headers=$(newest_package "$release" \
		"linux-headers-${series/./\\.}\.[0-9-]+(\+deb[0-9.]+)?-amd64")
	uname=${headers#linux-headers-}
	packages=$(apt_in "$release" cache depends "$headers" "linux-image-$uname" |
		awk '/Depends: linux-(headers|kbuild|binary|modules|base)-/ { print $2 }')
	mapfile -t packages <<<"$packages"
	unpack "$release" "$headers" "linux-image-$uname" "${packages[@]}"

	extract_vmlinux "$(find . -type f -name 'vmlinuz*')"
	prepare_modules "$uname"
	prepare_headers "$uname"
	if [[ $release == trixie ]]; then
		compiler=$(provide gcc-14)
		relocate "$compiler" usr/lib/linux-kbuild-*
		ln -s "$compiler/usr/bin/x86_64-linux-gnu-gcc-14" cc
	elif [[ $release == bullseye ]]; then
		ln -s /usr/bin/gcc cc
	fi
}

# unpack_source SERIES [TAR_ARG...]: into the current directory.
unpack_source() {
	unpack "${DEBIAN_RELEASE[$1]}" "linux-source-$1"
	tar -x -I 'xz -T0' -f "usr/src/linux-source-$1.tar.xz" \
		--strip-components=1 --wildcards "${@:2}"
	rm -rf usr/src usr/share
}

make_debug_kernel() {
	local config=$LAB/debug.config

	"$LAB/setup" "$LAB/debug.packages"
	unpack_source "$DEBUG_SERIES"
	quietly make KCONFIG_ALLCONFIG="$config" allnoconfig
	if grep '^CONFIG.*=[^n]' "$config" | grep -vxFf .config >&2; then
		die "the debug kernel's configuration did not take these lines"
	fi
	say "compiling the debug kernel; this takes about 15 minutes on two cores"
	quietly make -j "$(nproc)" vmlinux modules
	quietly make INSTALL_MOD_PATH="$PWD" modules_install
	ln -s . build
}
