/* Finding the triangles that may touch others. Only those need exact work, so this errs towards
 * finding too many. */
#ifndef CORBEL_SOLID_CONTACT_H
#define CORBEL_SOLID_CONTACT_H

#include "src/solid/surface.h"

/* Sets the surface's contacts. False if it was stopped. */
bool surface_find_contacts(const struct surface *surface);

#endif
