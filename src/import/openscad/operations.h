/* The nodes that have children, which have been translated already. */
#ifndef CORBEL_IMPORT_OPENSCAD_OPERATIONS_H
#define CORBEL_IMPORT_OPENSCAD_OPERATIONS_H

#include "src/import/openscad/node.h"

struct shape *operation_union(const struct visit *visit);
struct shape *operation_difference(const struct visit *visit);
struct shape *operation_intersection(const struct visit *visit);
struct shape *operation_hull(const struct visit *visit);
struct shape *operation_minkowski(const struct visit *visit);
struct shape *operation_color(const struct visit *visit);
struct shape *operation_multmatrix(const struct visit *visit);
struct shape *operation_resize(const struct visit *visit);
struct shape *operation_projection(const struct visit *visit);
struct shape *operation_offset(const struct visit *visit);
struct shape *operation_fill(const struct visit *visit);
struct shape *operation_linear_extrude(const struct visit *visit);
struct shape *operation_rotate_extrude(const struct visit *visit);

#endif
