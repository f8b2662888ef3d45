/* Setting a scene's models, and its pins that change with time, apart from its structure. */
#ifndef CORBEL_CHECK_DEFER_H
#define CORBEL_CHECK_DEFER_H

#include "src/check/program.h"

/* Puts a NODE_DEFERRED on each such pin. Call it after the launch procedure is added. With
 * `only_if_needed` that is done just for timed pins, in a program that reads objects' matrices. */
void defer_scene_pins(struct program *program, bool only_if_needed);

#endif
