/* The nodes that have no children. Each returns NULL for what OpenSCAD makes nothing of. */
#ifndef CORBEL_IMPORT_OPENSCAD_LEAVES_H
#define CORBEL_IMPORT_OPENSCAD_LEAVES_H

#include "src/import/openscad/node.h"

struct shape *leaf_cube(const struct visit *visit);
struct shape *leaf_cylinder(const struct visit *visit);
struct shape *leaf_sphere(const struct visit *visit);
struct shape *leaf_polyhedron(const struct visit *visit);
struct shape *leaf_square(const struct visit *visit);
struct shape *leaf_circle(const struct visit *visit);
struct shape *leaf_polygon(const struct visit *visit);
struct shape *leaf_import(const struct visit *visit);
struct shape *leaf_surface(const struct visit *visit);

#endif
