/* From models to flat figures. These add edges to a figure in the making, for figure_wind, in the
 * plane through `origin` that has the figure's normal. They are false if they were stopped. */
#ifndef CORBEL_MESH_FLATTEN_H
#define CORBEL_MESH_FLATTEN_H

#include "src/mesh/figure_make.h"
#include "src/model/part.h"

/* Where the plane meets the solids, counting faces that lie in it. The model may be NULL. */
bool figure_add_section(struct figure *figure, strand_list *strands, const struct part *model,
                        struct vec3 origin);

/* What the faces hide, seen along the normal from afar. */
bool figure_add_silhouette(struct figure *figure, strand_list *strands, const struct part *model,
                           struct vec3 origin);

#endif
