#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Under lockdown, as with Secure Boot, only a module signed with a trusted key
# loads. The debug kernel trusts the key that its build made. Lockdown cannot
# be undone, so this test has a boot of its own.

# shellcheck source=selftests/lib/test.sh
. "${0%/*}/../lib/test.sh"

[[ ${LAB_KERNEL-} == debug ]] || tap_skip_all "needs the lab's debug kernel"
kernel=$LAB_CACHE/kernel-debug
module=/run/iio_custom.ko

# sign KEY CERTIFICATE
sign()
{
	"$kernel/scripts/sign-file" sha256 "$1" "$2" "$IIO_CUSTOM_KO" "$module"
}

unsigned_is_refused()
{
	expect_failure 'Operation not permitted|Key was rejected' insmod "$IIO_CUSTOM_KO"
}

unknown_key_is_refused()
{
	openssl req -new -x509 -newkey rsa:2048 -nodes -subj /CN=unknown/ \
		-keyout /run/unknown.key -outform DER -out /run/unknown.der
	sign /run/unknown.key /run/unknown.der
	expect_failure 'Operation not permitted|Key was rejected' insmod "$module"
}

signed_counts()
{
	sign "$kernel"/certs/signing_key.{pem,x509}
	bash "${0%/*}/counts.sh" "$module"
}

counts_directly()
{
	rmmod intel_uncore
	signed_counts
}

echo integrity >/sys/kernel/security/lockdown
tap_test "an unsigned module is refused" unsigned_is_refused
tap_test "a module signed with an unknown key is refused" unknown_key_is_refused
tap_test "a signed module counts" signed_counts
tap_test "a signed module counts without intel_uncore" counts_directly
tap_done
