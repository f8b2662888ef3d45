/* Telling whether a cache belongs to the scene that plays it.
 *
 * Two digests stand for what a scene gives a simulation, whichever inputs or rows made it so.
 * Caches store them, so what goes into them cannot change: see doc/formats.md. */
#ifndef CORBEL_SCENE_PROVENANCE_H
#define CORBEL_SCENE_PROVENANCE_H

#include "src/scene/scene.h"

/* Of a scene that has been updated: to any frame, or to the first if its root reads the time. What
 * fails to run is left as not known. */
struct provenance provenance_of(const struct scene *scene, double first_frame, double last_frame);

/* After an update. Warns, once for a scene, of each cache that was baked from another. */
void provenance_check(const struct scene *scene, struct diagnostics *diagnostics);

#endif
