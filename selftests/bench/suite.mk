# SPDX-License-Identifier: GPL-2.0

PROGRAMS += $(addprefix bench/, crowd lookup pcm sample share spend watch)
