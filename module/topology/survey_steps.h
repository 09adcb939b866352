/* SPDX-License-Identifier: GPL-2.0 */
/* The steps of the survey that is made when the module loads */
#ifndef IIO_CUSTOM_SURVEY_STEPS_H
#define IIO_CUSTOM_SURVEY_STEPS_H

#include "machine.h"

/* buses.c */
int iio_custom_find_root_buses(void);

/* discovery.c */
int iio_custom_discover_boxes(void);

/* stack_map.c */
int iio_custom_stack_map_attach(void);
void iio_custom_stack_map_detach(void);

#endif /* IIO_CUSTOM_SURVEY_STEPS_H */
