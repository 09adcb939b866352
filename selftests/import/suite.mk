# SPDX-License-Identifier: GPL-2.0
# These programs link the importer, the packer and the module's unpacker, under sanitizers.

import-sanitizers := -fsanitize=address,undefined -fno-sanitize-recover=all
import-library := import/support.c $(filter-out %/main.c %/fail.c, \
	$(wildcard ../tools/import/*.c ../module/aliases/host/*.c))

define import-program
import/$(1)-sources := import/$(1).c $(2) $(import-library)
import/$(1)-cflags := $(import-sanitizers) -Wno-missing-field-initializers -DTOP='"$(TOP)"'
import/$(1)-libs := $(import-sanitizers) -no-pie -ljansson
endef

$(eval $(call import-program,property_test,import/random.c import/render.c))
$(eval $(call import-program,fuzz_test,import/random.c import/render.c))
$(eval $(call import-program,oracle_test))
