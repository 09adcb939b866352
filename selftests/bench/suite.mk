# SPDX-License-Identifier: GPL-2.0

PROGRAMS += $(addprefix bench/, crowd pcm sample share spend watch)
