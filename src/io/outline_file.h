/* Flat outlines as SVG or DXF, for cutters and for other programs' sketches. */
#ifndef CORBEL_IO_OUTLINE_FILE_H
#define CORBEL_IO_OUTLINE_FILE_H

#include "src/base/text.h"
#include "src/io/unit.h"
#include "src/maths/bounds.h"
#include "src/mesh/figure.h"

enum outline_format { OUTLINE_SVG, OUTLINE_DXF, OUTLINE_UNKNOWN };

/* By the ending, in either case. */
enum outline_format outline_format_of(const char *path);

/* The same outlines in their own plane, with z for how far off it each point lies. A level plane is
 * seen from above, and any other with Z up: from the front, or else from the right. */
outline_loops outlines_laid_flat(struct arena *arena, const outline_loops *outlines);

struct bounds outlines_bounds(const outline_loops *outlines);

/* Appends the file. It takes only x and y. */
void write_outlines(struct text *out, enum outline_format format, const outline_loops *outlines,
                    enum unit unit);

#endif
