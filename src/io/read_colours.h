/* Colours as a mesh file gives them. Files often have 0..255 where they declare another range, so
 * the range is judged from all the colours together. */
#ifndef CORBEL_IO_READ_COLOURS_H
#define CORBEL_IO_READ_COLOURS_H

#include "src/io/read.h"

struct given_colour {
    bool is_given;
    double channels[4]; /* red, green, blue and opacity, which is 0 if there is none */
};

typedef ARRAY(struct given_colour) given_colours;

/* The number that stands for white in the channels from `first` up to `end`: the declared one,
 * unless the values belie it. */
double judge_white(given_colours colours, int first, int end, double declared);

/* Appends them all to `packed`, with a warning if a range is not the declared one. */
void pack_colours(struct mesh_reading *reading, given_colours colours, double declared_white,
                  double declared_opaque, packed_colours *packed);

#endif
