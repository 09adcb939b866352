# SPDX-License-Identifier: GPL-2.0

PROGRAMS += aliases/open_each
