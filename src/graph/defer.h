/* Setting a scene's models, and its pins that change with time, apart from its structure. */
#ifndef CORBEL_GRAPH_DEFER_H
#define CORBEL_GRAPH_DEFER_H

#include "src/graph/program.h"

/* Puts a NODE_DEFERRED on each such pin. Call it after the launch procedure is added. */
void defer_scene_pins(struct program *program);

#endif
