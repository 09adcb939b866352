// SPDX-License-Identifier: GPL-2.0
/* Kbuild names an object after its source, so the host's copy needs a source of its own. */
#include "../unpack.c"
