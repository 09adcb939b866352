/* SPDX-License-Identifier: GPL-2.0 */
/* Draws each device's rates over a run, as SVG. */
#ifndef CHART_H
#define CHART_H

#include "meter.h"

/* Exits if @path cannot be written. */
struct chart *chart_start(const struct meter *meter, const char *path, bool shows_idle);

/* Adds the meter's last interval. */
void chart_add(struct chart *chart);
void chart_finish(struct chart *chart);

#endif /* CHART_H */
