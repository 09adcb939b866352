# SPDX-License-Identifier: GPL-2.0
# Builds the importer in O. It needs jansson.

O ?= .
CFLAGS ?= -O2 -g -Wall -Wextra -Wno-missing-field-initializers

shared := ../../module/aliases
sources := $(wildcard *.c) $(filter-out %/main.c %/pack.c,$(wildcard $(shared)/host/*.c))
headers := $(wildcard *.h $(shared)/host/*.h) $(shared)/catalogue.h $(shared)/unpack.c

$(O)/iio-custom-import: $(sources) $(headers)
	mkdir -p $(O)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CFLAGS) $(LDFLAGS) -o $@ $(sources) -ljansson

.PHONY: clean
clean:
	$(RM) $(O)/iio-custom-import
