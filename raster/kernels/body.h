/* All the kernels, for a file that has defined its lanes (lanes.h). */
#ifndef CORBEL_RASTER_KERNELS_BODY_H
#define CORBEL_RASTER_KERNELS_BODY_H

#include "raster/kernels/fill.h"
#include "raster/kernels/resolve.h"
#include "raster/kernels/rod.h"
#include "raster/kernels/setup.h"
#include "raster/kernels/small_boxes.h"
#include "raster/kernels/surfaces.h"
#include "raster/kernels/texels.h"
#include "raster/kernels/triangles.h"

#define KERNELS(name)                                                                              \
    {                                                                                              \
        name, project, set_up_boxes, is_open, choose_open_blocks, choose_polygon_blocks, fill_box, \
            fill_face, choose_small_boxes, fill_small_boxes, fill_polygon, fill_rod, fill_patch,   \
            keep_patch, paint_decals, survey_row, measure_openness, finish_openness, light_pixels  \
    }

#endif
